package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.when;
import static dev.schemas.flow.Fixtures.column;
import static dev.schemas.flow.Fixtures.flow;
import static dev.schemas.flow.Fixtures.row;
import static dev.schemas.flow.Fixtures.rows;
import static dev.schemas.flow.Fixtures.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Expr;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What numbers, times and nulls mean. */
class ArithmeticTest {
    private static final Flow<Row> ONE = flow(
            type(
                    "i",
                    Scalar.INT64,
                    "zero",
                    Scalar.INT32,
                    "m",
                    new DecimalType(12, 2),
                    "d",
                    Scalar.FLOAT64,
                    "f",
                    Scalar.FLOAT32,
                    "none?",
                    Scalar.INT32),
            row(Long.MAX_VALUE, 0, new BigDecimal("9.99"), 2.675, 0.1f, null));

    private static Object valueOf(Expr expr) {
        return ONE.select(expr).single().get(0);
    }

    @Test
    void overflowAndDivisionByZeroAreBadRows() {
        assertThatThrownBy(() -> valueOf(col("i").plus(1)))
                .hasMessageContainingAll("row 1", "overflows a long", "plus(i, 1)");
        assertThatThrownBy(() -> valueOf(col("i").dividedBy(col("zero")))).hasMessageContaining("division by zero");
        assertThatThrownBy(() -> valueOf(col("m").dividedBy(col("zero")))).hasMessageContaining("division by zero");
        assertThatThrownBy(() -> valueOf(col("m").times(col("i")).times(col("i"))))
                .hasMessageContaining("digits before the point");
        assertThat(valueOf(col("d").dividedBy(col("zero")))).isEqualTo(Double.POSITIVE_INFINITY);
    }

    @Test
    void aGuardedOrNullOperandCannotFail() {
        assertThat(valueOf(
                        when(col("zero").ne(0), col("i").dividedBy(col("zero"))).otherwise(1)))
                .isEqualTo(1.0);
        assertThat(valueOf(col("zero").ne(0).and(col("i").dividedBy(col("zero")).gt(1))))
                .isEqualTo(false);
        assertThat(valueOf(col("i").dividedBy(col("none")))).isNull();
    }

    @Test
    void decimalsKeepEveryDigitAndDivideToSixPlaces() {
        assertThat(valueOf(col("m").times(col("i"))))
                .isEqualTo(new BigDecimal("9.99").multiply(BigDecimal.valueOf(Long.MAX_VALUE)));
        assertThat(valueOf(col("m").minus(col("i"))))
                .isEqualTo(new BigDecimal("9.99").subtract(BigDecimal.valueOf(Long.MAX_VALUE)));
        assertThat(valueOf(col("m").times(1.19))).isEqualTo(new BigDecimal("11.8881"));
        assertThat(valueOf(col("m").dividedBy(32))).isEqualTo(new BigDecimal("0.312188"));
        assertThat(valueOf(col("m").round(1))).isEqualTo(new BigDecimal("10.0"));
        assertThat(valueOf(col("d").round(2))).isEqualTo(2.68);
    }

    @Test
    void doublesAndDecimalsMixOnlyByACastOrALiteral() {
        assertThatThrownBy(() -> valueOf(col("m").plus(col("d"))))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("toDouble()");
        assertThat(valueOf(col("m").toDouble())).isEqualTo(9.99);
        assertThat(valueOf(col("m").eq(9.99).and(col("f").eq(0.1)))).isEqualTo(true);
    }

    @Test
    void onlyTheTotalOfASumCanOverflow() {
        RowType type = type("n", Scalar.INT64);
        assertThat(rows(flow(type, row(Long.MAX_VALUE), row(Long.MAX_VALUE), row(-Long.MAX_VALUE))
                        .aggregate(col("n").sum())))
                .containsExactly(row(Long.MAX_VALUE));
        Flow<Row> tooMuch = flow(type, row(Long.MAX_VALUE), row(1L));
        assertThatThrownBy(tooMuch.aggregate(col("n").sum())::toList).hasMessageContaining("the sum overflows a long");
        assertThat(rows(tooMuch.aggregate(col("n").mean()))).containsExactly(row(0x1p62));
        BigDecimal huge = new BigDecimal("9".repeat(38));
        Flow<Row> wide = flow(type("w", new DecimalType(38, 0)), row(huge), row(huge), row(huge), row(huge));
        assertThatThrownBy(wide.aggregate(col("w").sum())::toList).hasMessageContaining("more than 38 digits");
    }

    @Test
    void anInstantWithNanosecondsComparesWithAnyYear() {
        Instant now = Instant.parse("2024-01-01T00:00:00.000001500Z");
        Flow<Row> times = flow(
                type("t", TimeType.INSTANT),
                row(Instant.parse("2024-01-01T00:00:00.000001Z")),
                row(Instant.parse("9999-12-31T00:00:00Z")));
        assertThat(column(times.select(col("t").ge(now).as("later")), "later")).containsExactly(false, true);
    }

    @Test
    void enumsSortAsDeclaredAndRefuseUnknownSymbols() {
        Flow<Row> levels = flow(
                type("level", new EnumType("Level", List.of("LOW", "MEDIUM", "HIGH"))),
                row("HIGH"),
                row("LOW"),
                row("MEDIUM"));
        assertThat(column(levels.sortBy("level"), "level")).containsExactly("LOW", "MEDIUM", "HIGH");
        assertThat(rows(levels.filter(col("level").gt("LOW"))
                        .aggregate(col("level").min())))
                .containsExactly(row("MEDIUM"));
        assertThatThrownBy(() -> levels.filter(col("level").eq("HIHG"))).isInstanceOf(ValidationException.class);
    }

    @Test
    void aSensitiveValueStaysOutOfErrorsThroughAnyStep() {
        RowType type = RowType.of(Field.required("pin", Scalar.TEXT).with(new Trait.Sensitive()));
        Flow<Row> pins = flow(type, row("secret-7"));
        List<Flow<Row>> failing = List.of(
                pins.cast(Fields.all(), Scalar.INT32),
                pins.select(col("pin").orElse("").as("copy")).cast(Fields.all(), Scalar.DATE),
                pins.filter(row -> Integer.parseInt(row.getString("pin")) > 0),
                pins.unpivot(Fields.all(), "k", "v").cast(Fields.of("v"), Scalar.INT32),
                pins.aggregate(col("pin").max().as("m")).cast(Fields.all(), Scalar.INT32));
        assertThat(failing)
                .allSatisfy(flow -> assertThatThrownBy(flow::count)
                        .isInstanceOf(DataException.class)
                        .hasMessageNotContaining("secret")
                        .hasNoCause());
        assertThat(pins.describe().toList().toString()).doesNotContain("secret");
    }
}
