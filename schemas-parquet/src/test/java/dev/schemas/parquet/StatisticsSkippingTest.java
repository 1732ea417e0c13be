package dev.schemas.parquet;

import static dev.schemas.testing.Driver.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.batch.Rejects;
import dev.schemas.io.FilterHint;
import dev.schemas.io.ScanRequest;
import dev.schemas.testing.Driver;
import dev.schemas.type.Comparison;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StatisticsSkippingTest {
    @TempDir
    Path folder;

    private Parquet parquet;

    @BeforeEach
    void nameFile() {
        parquet = Parquet.file(folder.resolve("in.parquet")).rowGroupRows(2);
    }

    private List<Object> read(Field field, Comparison comparison, Object value) throws IOException {
        ScanRequest request =
                new ScanRequest(RowType.of(field), Set.of(0), List.of(new FilterHint(0, comparison, value)));
        return Driver.read(parquet, request, Rejects.THROW).stream()
                .<Object>map(row -> ((Map<?, ?>) row).get("v"))
                .toList();
    }

    private List<Object> read(Type type, Comparison comparison, Object value) throws IOException {
        return read(Field.optional("v", type), comparison, value);
    }

    static List<Object[]> ascendingValues() {
        return List.of(
                new Object[] {Scalar.INT32, (IntFunction<?>) n -> n - 3},
                new Object[] {
                    Scalar.TEXT,
                    (IntFunction<?>) n ->
                            List.of("", "a", "ab", "z", "é", "\uFFFD", "😀").get(n)
                },
                new Object[] {Scalar.DATE, (IntFunction<?>) n -> LocalDate.ofEpochDay(n - 3)},
                new Object[] {TimeType.INSTANT, (IntFunction<?>) n -> Instant.ofEpochMilli(n - 3)},
                new Object[] {new DecimalType(5, 1), (IntFunction<?>) n -> BigDecimal.valueOf(n - 3, 1)},
                new Object[] {new DecimalType(30, 1), (IntFunction<?>) n -> BigDecimal.valueOf(n - 3, 1)});
    }

    @ParameterizedTest
    @MethodSource("ascendingValues")
    void exactlyTheRowGroupsThatCouldMatchAreRead(Type type, IntFunction<?> nth) throws IOException {
        int[][] groups = {{1, 2}, {3, 3}, {4, 5}};
        Driver.writeColumn(
                parquet,
                type,
                Stream.of(groups).flatMapToInt(IntStream::of).mapToObj(nth).toList());
        for (Comparison comparison : Comparison.values()) {
            for (int n : IntStream.rangeClosed(0, 6).toArray()) {
                List<?> expected = Stream.of(groups)
                        .filter(group -> IntStream.of(group).anyMatch(value -> comparison.holds(value - n)))
                        .flatMapToInt(IntStream::of)
                        .mapToObj(nth)
                        .toList();
                assertThat(read(type, comparison, nth.apply(n)))
                        .as("%s %d", comparison, n)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void nullsThatBecomeTheDefaultAreNotSkipped() throws IOException {
        Driver.writeColumn(parquet, Scalar.INT32, Arrays.asList(1, null, 2, 3, null, null));
        assertThat(read(Field.required("v", Scalar.INT64).with(new Trait.Default("9")), Comparison.EQ, 9L))
                .containsExactly(1L, 9L, 9L, 9L);
        assertThat(read(Scalar.INT64, Comparison.EQ, 9L)).isEmpty();
    }

    @Test
    void valuesThatAreRoundedOrParsedAreNotJudgedAsStored() throws IOException {
        Driver.writeColumn(parquet, new DecimalType(3, 1), List.of(new BigDecimal("1.6")));
        assertThat(read(
                        Field.required("v", Scalar.INT32).with(new Trait.Rounding(RoundingMode.HALF_UP)),
                        Comparison.EQ,
                        2))
                .containsExactly(2);
        Driver.writeColumn(parquet, Scalar.TEXT, List.of("10"));
        assertThat(read(Scalar.INT32, Comparison.GT, 9)).containsExactly(10);
    }

    @Test
    void enumsAreSkippedByEqualityButNotByTheOrderOfTheirText() throws IOException {
        EnumType size = new EnumType("Size", List.of("SMALL", "LARGE"));
        Driver.writeColumn(parquet, size, List.of("LARGE"));
        assertThat(read(size, Comparison.GT, "SMALL")).containsExactly("LARGE");
        assertThat(read(size, Comparison.EQ, "SMALL")).isEmpty();
    }

    @Test
    void boundsOfDoublesDoNotRuleOutNaN() throws IOException {
        Driver.writeColumn(parquet, Scalar.FLOAT64, List.of(1.0, 2.0, -0.0, -0.0));
        assertThat(read(Scalar.FLOAT64, Comparison.EQ, 0.0)).containsExactly(-0.0, -0.0);
        ParquetJava.write(
                Path.of(parquet.name()), "required double v;", 2, (row, i) -> row.add("v", i == 0 ? 1.0 : Double.NaN));
        assertThat(read(Scalar.FLOAT64, Comparison.GT, 5.0)).containsExactly(1.0, Double.NaN);
    }

    @Test
    void unsignedBoundsAreReadAsUnsigned() throws IOException {
        ParquetJava.write(
                Path.of(parquet.name()),
                "required int32 v (INTEGER(32, false));",
                2,
                (row, i) -> row.add("v", i == 0 ? 1 : -1));
        assertThat(read(Scalar.INT64, Comparison.GT, 5L)).containsExactly(1L, 4_294_967_295L);
        assertThat(read(Scalar.INT64, Comparison.LT, 1L)).isEmpty();
    }

    @Test
    void rowsAfterASkippedGroupKeepTheirNumbers() throws IOException {
        Driver.write(
                parquet,
                RowType.of(Field.required("v", Scalar.INT32)),
                List.of(row("v", 1), row("v", 2), row("v", 300)));
        assertThatThrownBy(() -> read(Scalar.INT8, Comparison.GT, (byte) 5)).hasMessageContaining("row 3:");
    }
}
