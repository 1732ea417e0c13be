package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.using;
import static dev.schemas.Exprs.value;
import static dev.schemas.Exprs.when;
import static dev.schemas.flow.Fixtures.column;
import static dev.schemas.flow.Fixtures.flow;
import static dev.schemas.flow.Fixtures.numbers;
import static dev.schemas.flow.Fixtures.row;
import static dev.schemas.flow.Fixtures.rows;
import static dev.schemas.flow.Fixtures.struct;
import static dev.schemas.flow.Fixtures.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.BoolExpr;
import dev.schemas.expr.Col;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Flows that programs build: long chains, many steps, wide rows and long lists. The sizes rule out quadratic methods. */
class ScaleTest {
    private static final Flow<Row> TEN = numbers(10, 3).flow();

    @Test
    void aChainOfConditionsMayBeOfAnyLength() {
        List<BoolExpr> tests =
                LongStream.range(7, 20_000).mapToObj(n -> col("n").eq(n)).toList();
        assertThat(column(TEN.filter(tests.stream().reduce(BoolExpr::or).orElseThrow()), "n"))
                .containsExactly(7L, 8L, 9L);
        assertThat(TEN.filter(tests.stream()
                                .map(BoolExpr::not)
                                .reduce((all, next) -> next.and(all))
                                .orElseThrow())
                        .count())
                .isEqualTo(7);
    }

    @Test
    void aConditionInAChainCannotFailARowThatAnEarlierOneSettled() {
        BoolExpr chain = col("n").lt(0)
                .or(col("n").gt(99))
                .or(col("n").eq(0))
                .or(col("n").gt(50))
                .or(value(18).dividedBy(col("n")).eq(2));
        assertThat(column(TEN.filter(chain), "n")).containsExactly(0L, 9L);
    }

    @Test
    void anExpressionThatIsTooDeepIsRefused() {
        UnaryOperator<Col> next = sum -> sum.plus(col("n"));
        assertThat(column(TEN.select(repeat(500, col("n"), next).as("sum")).tail(1), "sum"))
                .containsExactly(9L * 501);
        assertThatThrownBy(() -> TEN.select(repeat(50_000, col("n"), next).as("sum")))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("more than 500 operations deep");
    }

    @Test
    void aFlowMayHaveThousandsOfSteps() {
        Flow<Row> flow = repeat(6_000, TEN, rows -> rows.set("n", col("n").plus(1)));
        assertThat(column(flow.tail(1), "n")).containsExactly(6_009L);
        assertThat(repeat(1_000, TEN, rows -> rows.set("n", col("n").fillForward()))
                        .count())
                .isEqualTo(10);
    }

    @Test
    void stepsThatPullFromTheirInputAreLimitedToWhatTheStackHolds() {
        assertThat(repeat(200, TEN, rows -> rows.limit(5)).count()).isEqualTo(5);
        assertThat(repeat(200, TEN, rows -> rows.semiJoin(TEN, using("n")).filter(col("n").gt(0)))
                        .count())
                .isEqualTo(9);
        assertThatThrownBy(repeat(201, TEN, rows -> rows.limit(5))::count)
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("more than 200 joins");
    }

    @Test
    void aFlowThatForksAndMergesIsWalkedOnce() {
        Flow<Row> flow = repeat(100, TEN, rows -> rows.filter(col("n").lt(5)).union(rows.filter(col("n").ge(5))));
        assertThat(column(flow.tail(2), "n")).containsExactly(8L, 9L);
    }

    @Test
    void stepsOnEveryFieldOfAWideRowTakeLinearTime() {
        int width = 30_000;
        RowType type = new RowType(IntStream.range(0, width)
                .mapToObj(i -> Field.required("c" + i, Scalar.INT64))
                .toList());
        Flow<Row> wide = Flow.of(
                type, List.of(Row.of(type, LongStream.range(0, width).boxed().toArray())));
        RowType shouted =
                wide.rename(Fields.all(), name -> name.toUpperCase(Locale.ROOT)).rowType();
        Flow<Row> cells = wide.select(Fields.all())
                .retain(Fields.all().except(Fields.matching("c.*7")))
                .unpivot(Fields.all(), "name", "value");
        assertThat(rows(cells.tail(1))).containsExactly(row("c29999", 29_999L));
        assertThat(wide.as(shouted).single().getLong("C123")).isEqualTo(123);
    }

    @Test
    void anElementReadsItsListOrItsParentWithoutRepeatingThem() {
        List<Long> values = LongStream.range(0, 100_000).boxed().toList();
        RowType cart = type("rate", Scalar.INT64, "values", new ListType(Scalar.INT64, false));
        Col element = col("cart.values[]");
        Flow<Row> changed = flow(type("cart", cart), row(struct("rate", 3L, "values", values)))
                .set(
                        element,
                        element.times(col("cart.rate")).plus(col("cart.values").size()));
        assertThat(changed.single().get("cart.values"))
                .isEqualTo(values.stream().map(n -> 3 * n + 100_000).toList());
    }

    @Test
    void whatAListSharesFailsOnlyWhereAnElementNeedsIt() {
        RowType cart = type("rate", Scalar.INT64, "values", new ListType(Scalar.INT64, false));
        Flow<Row> carts = flow(
                type("cart", cart),
                row(struct("rate", 0L, "values", List.of())),
                row(struct("rate", 2L, "values", List.of(1L, 9L, 9L))),
                row(struct("rate", 0L, "values", List.of(1L, 1L))),
                row(struct("rate", 4L, "values", List.of(9L))));
        Col element = col("cart.values[]");
        Col share = value(8).dividedBy(col("cart.rate"));
        assertThat(column(carts.set(element, when(element.gt(5), share).otherwise(0)), "cart.values"))
                .containsExactly(List.of(), List.of(0.0, 4.0, 4.0), List.of(0.0, 0.0), List.of(2.0));
        assertThatThrownBy(carts.set(element, share)::toList)
                .isInstanceOf(DataException.class)
                .hasMessageContaining("row 3");
    }

    @Test
    void aJoinWhosePairsAreAllDroppedCanBeCancelled() {
        AtomicInteger batches = new AtomicInteger();
        Flow<Row> side = numbers(8_000, 4_000).flow();
        Flow<Row> none = side.crossJoin(side.alias("other")).mapVectors(side.rowType(), batch -> {
            batches.incrementAndGet();
            return List.of();
        });
        assertThatThrownBy(() -> Job.create()
                        .threads(1)
                        .cancelWhen(() -> batches.get() > 0)
                        .count(none))
                .hasMessageContaining("cancelled");
        assertThat(batches).hasValueLessThan(500);
    }

    private static <T> T repeat(int times, T first, UnaryOperator<T> next) {
        T result = first;
        for (int i = 0; i < times; i++) {
            result = next.apply(result);
        }
        return result;
    }
}
