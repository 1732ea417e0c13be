package dev.schemas.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BindingTest {
    private final List<String> rejected = new ArrayList<>();

    private List<Object> bind(Type from, Field to, Object... values) {
        Binding binding =
                Binding.of("in", RowType.of(Field.optional(to.column(), from)), ScanRequest.all(RowType.of(to)));
        Origins origins = Origins.lines("in", 1);
        Batch stored = new Batch(values.length, List.of(Values.toVector(from, Arrays.asList(values))), origins);
        return Values.toList(
                to.type(),
                binding.apply(stored, new BatchFaults(origins), (ordinal, row) -> rejected.add(row.message()))
                        .column(0));
    }

    private static Field field(Type type) {
        return Field.required("x", type);
    }

    private static int[] match(List<String> columns, Field... fields) {
        ColumnMatch match = ColumnMatch.of("in", columns, RowType.of(fields));
        return IntStream.range(0, fields.length).map(match::columnOf).toArray();
    }

    @Test
    void namesMatchWhateverTheirCaseAndSeparators() {
        Field placedAt = Field.required("placedAt", Scalar.TEXT).withColumn("placed_at");
        Field title = Field.required("title", Scalar.TEXT);
        assertThat(match(List.of("TITLE", "Placed At"), placedAt, title)).containsExactly(1, 0);
        assertThat(match(List.of("PlacedAt", "placed_at"), placedAt)).containsExactly(1);
        assertThat(match(List.of("Name"), title.with(new Trait.RenamedFrom(List.of("name")))))
                .containsExactly(0);
        assertThatThrownBy(() -> match(List.of("Title", "TITLE"), title))
                .hasMessageContaining("\"Title\" and \"TITLE\" both match");
    }

    @Test
    void nullTakesTheDefaultOnlyWhereTheFieldCannotHoldIt() {
        Field defaulted = field(Scalar.INT64).with(new Trait.Default("-1"));
        assertThat(bind(Scalar.INT32, defaulted, 5, null)).containsExactly(5L, -1L);
        assertThat(bind(Scalar.INT32, defaulted.withNullable(true), 5, null)).containsExactly(5L, null);
        assertThat(bind(Scalar.INT32, field(Scalar.INT64), null, 5)).containsExactly(5L);
        assertThat(rejected).singleElement().asString().startsWith("in:1: column \"x\": has no value");
    }

    @Test
    void nothingIsRoundedCutOrWrapped() {
        assertThat(bind(Scalar.INT16, field(Scalar.INT8), -128, 300)).containsExactly((byte) -128);
        assertThat(bind(Scalar.FLOAT64, field(Scalar.INT32), 3.0, 2.6, Double.NaN, 1e30))
                .containsExactly(3);
        assertThat(bind(Scalar.INT64, field(Scalar.FLOAT64), 1L << 60, (1L << 53) + 1))
                .containsExactly(0x1p60);
        assertThat(bind(Scalar.FLOAT64, field(Scalar.FLOAT32), 0.1, 0.123456789012, 1e300))
                .containsExactly(0.1f);
        assertThat(bind(
                        new DecimalType(9, 3),
                        field(new DecimalType(4, 2)),
                        new BigDecimal("1.230"),
                        new BigDecimal("1.235"),
                        new BigDecimal("100")))
                .containsExactly(new BigDecimal("1.23"));
        assertThat(bind(Scalar.INT64, field(new DecimalType(20, 2)), -7L, Long.MAX_VALUE))
                .containsExactly(new BigDecimal("-7.00"));
        assertThat(bind(
                        TimeType.DATE_TIME,
                        field(Scalar.DATE),
                        LocalDateTime.parse("1969-05-01T00:00"),
                        LocalDateTime.parse("2024-05-01T17:45")))
                .containsExactly(LocalDate.parse("1969-05-01"));
        assertThat(rejected).hasSize(11);
    }

    @Test
    void surplusDigitsOfASecondNameBothRemedies() {
        Instant fine = Instant.parse("1969-12-31T23:59:59.123456789Z");
        assertThat(bind(TimeType.INSTANT.withDigits(9), field(TimeType.INSTANT), fine))
                .isEmpty();
        assertThat(rejected).singleElement().asString().contains("@Precision(9)", "truncate = true");
        assertThat(bind(TimeType.INSTANT.withDigits(9), field(TimeType.INSTANT).with(new Trait.Truncate()), fine))
                .containsExactly(Instant.parse("1969-12-31T23:59:59.123456Z"));
    }

    @Test
    void aFieldMayAskForRounding() {
        Field rounded = field(new DecimalType(4, 2)).with(new Trait.Rounding(RoundingMode.HALF_EVEN));
        assertThat(bind(new DecimalType(9, 3), rounded, new BigDecimal("1.225")))
                .containsExactly(new BigDecimal("1.22"));
    }

    @Test
    void nestedFieldsAreMatchedDefaultedAndReportedByPath() {
        RowType stored = RowType.of(Field.optional("QTY", Scalar.INT64));
        RowType line = RowType.of(
                Field.required("qty", Scalar.INT8),
                Field.required("unit", Scalar.TEXT).with(new Trait.Default("kg")));
        assertThat(bind(
                        new ListType(stored, true),
                        field(new ListType(line, true)),
                        Arrays.asList(Map.of("QTY", 1L), null),
                        List.of(),
                        List.of(Map.of("QTY", 2L), Map.of("QTY", 999L))))
                .containsExactly(Arrays.asList(Map.of("qty", (byte) 1, "unit", "kg"), null), List.of());
        assertThat(rejected)
                .containsExactly("in:3: column \"x.qty\": \"999\" is outside the range -128 to 127 (qty is byte)");
    }

    @Test
    void constraintsRejectRowsAndSpareNulls() {
        assertThat(bind(
                        Scalar.INT32,
                        field(Scalar.INT32)
                                .withNullable(true)
                                .with(new Trait.Min(new BigDecimal("0.5")))
                                .with(new Trait.Max(BigDecimal.TEN)),
                        0,
                        1,
                        null,
                        10,
                        11))
                .containsExactly(1, null, 10);
        assertThat(bind(
                        Scalar.TEXT,
                        field(Scalar.TEXT)
                                .with(new Trait.Length(0, 2))
                                .with(new Trait.NotEmpty())
                                .with(new Trait.Matches("\\D*")),
                        "😀é",
                        "abc",
                        "",
                        "a1"))
                .containsExactly("😀é");
        assertThat(rejected).hasSize(5).first().asString().contains("\"0\" is below @Min(0.5)");
    }

    @Test
    void valueThatIsTooHardForItsPatternIsABadRow() {
        Field deep = field(Scalar.TEXT).with(new Trait.Matches("(\\w|-)*"));
        assertThat(bind(Scalar.TEXT, deep, "a".repeat(200_000), "a-b")).containsExactly("a-b");
        Field slow = field(Scalar.TEXT).with(new Trait.Matches("(.*a){20}"));
        assertThat(bind(Scalar.TEXT, slow, "a".repeat(60) + "b")).isEmpty();
        assertThat(rejected.toString()).contains("too long for the regular expression", "100 million steps");
    }

    @Test
    void onlyColumnsThatTheirTypeProvesAreLeftUnread() {
        RowType stored = RowType.of(
                Field.required("widened", Scalar.INT32),
                Field.required("narrowed", Scalar.INT64),
                Field.optional("nullable", Scalar.INT64),
                Field.required("bounded", Scalar.INT64),
                Field.required("extra", Scalar.TEXT));
        RowType declared = RowType.of(
                Field.required("widened", Scalar.INT64),
                Field.required("narrowed", Scalar.INT32),
                Field.required("nullable", Scalar.INT64),
                Field.required("bounded", Scalar.INT64).with(new Trait.Min(BigDecimal.ONE)),
                Field.optional("absent", Scalar.TEXT));
        Binding binding = Binding.of("in", stored, new ScanRequest(declared, Set.of(), List.of()));
        assertThat(binding.storedColumns()).containsExactly(1, 2, 3);
        assertThat(binding.ignoredColumns()).containsExactly("extra");
        assertThat(binding.absentFields()).containsExactly("absent");
    }
}
