package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.partitionBy;
import static dev.schemas.Exprs.rowNumber;
import static dev.schemas.Exprs.using;
import static dev.schemas.Exprs.window;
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
import dev.schemas.Pivot;
import dev.schemas.Row;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Col;
import dev.schemas.flow.Fixtures.Memory;
import dev.schemas.function.UserAggregate;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The verbs on rows, groups and pairs of flows that SQL has no plain twin for. */
class RelationTest {
    private static final Flow<Row> SALES = flow(
            type("shop", Scalar.TEXT, "size?", Scalar.TEXT, "sold?", Scalar.INT32),
            row("s1", "L", 4),
            row("s1", null, 6),
            row("s2", null, 5),
            row("s2", "M", null));
    private static final Flow<Row> SHOPS =
            flow(type("shop", Scalar.TEXT, "size", Scalar.INT32), row("s1", 10), row("s3", 30));
    private static final Flow<Row> TEN = numbers(10, 3).flow();

    @Test
    void rowsArePickedByTheirPlace() {
        assertThat(column(TEN.tail(4), "n")).containsExactly(6L, 7L, 8L, 9L);
        assertThat(column(TEN.tail(0), "n")).isEmpty();
        assertThat(column(TEN.limit(0), "n")).isEmpty();
        assertThat(column(TEN.pick(1, 8), "n")).containsExactly(1L, 8L);
        assertThat(column(TEN.pick(8, 1, 99, 8), "n")).containsExactly(8L, 1L, 8L);
    }

    @Test
    void aSampleDependsOnItsSeedAlone() {
        List<Object> sample = column(numbers(10_000, 7).flow().sample(0.1, 42), "n");
        assertThat(sample.size()).isBetween(900, 1100);
        assertThat(column(numbers(10_000, 999).flow().sample(0.1, 42), "n")).isEqualTo(sample);
        assertThat(column(numbers(10_000, 999).flow().sample(0.1, 43), "n")).isNotEqualTo(sample);
    }

    @Test
    void whatNeedsAnOrderRefusesAnUnorderedFlow() {
        Flow<Row> unordered = SALES.distinct();
        List<Runnable> steps = List.of(
                () -> unordered.add("n", rowNumber()),
                () -> unordered.add("n", col("sold").lag(1)),
                () -> unordered.set("sold", col("sold").fillForward()),
                () -> unordered.aggregate(col("sold").first()),
                () -> unordered.tail(1),
                () -> unordered.distinct("shop"),
                () -> unordered.zip(TEN));
        assertThat(steps)
                .allSatisfy(step -> assertThatThrownBy(step::run)
                        .isInstanceOf(ValidationException.class)
                        .hasMessageContaining("sortBy"));
        assertThat(unordered.sortBy("shop").add("n", rowNumber()).count()).isEqualTo(4);
    }

    @Test
    void groupsKeepTheirFirstOrLastRows() {
        assertThat(column(SALES.distinct("shop"), "sold")).containsExactly(4, 5);
        assertThat(column(SALES.groupBy("shop").tail(1), "sold")).containsExactly(6, null);
        assertThat(rows(SALES.groupBy("shop")
                        .aggregate(
                                col("size").first(),
                                col("sold").last(),
                                col("sold").collect(),
                                col("sold").countNulls())
                        .sortBy("shop")))
                .containsExactly(row("s1", "L", 6, List.of(4, 6), 0L), row("s2", "M", 5, List.of(5), 1L));
    }

    @Test
    void firstAndLastFollowTheOrderAcrossManyBatches() {
        Flow<Row> halves = numbers(50_000, 100)
                .flow()
                .groupBy(col("n").lt(25_000).as("low"))
                .aggregate(col("n").first(), col("n").last())
                .sortBy("low");
        assertThat(Job.create().threads(5).toList(halves))
                .extracting(Row::values)
                .containsExactly(row(false, 25_000L, 49_999L), row(true, 0L, 24_999L));
    }

    @Test
    void nullsAreFilledFromNeighbours() {
        assertThat(column(SALES.set("size", col("size").fillBackward()), "size"))
                .containsExactly("L", "M", "M", "M");
        assertThat(column(SALES.set("size", col("size").fillForward().over(partitionBy(col("shop")))), "size"))
                .containsExactly("L", "L", null, "M");
    }

    @Test
    void movingListsKeepTheirOrder() {
        assertThat(column(TEN.add("last", col("n").collect().over(window().moving(7))), "last")
                        .get(9))
                .isEqualTo(List.of(3L, 4L, 5L, 6L, 7L, 8L, 9L));
        assertThatThrownBy(() -> TEN.add("m", col("n").median().over(window().running())))
                .hasMessageContaining("quadratic");
    }

    private static final class Product implements UserAggregate<Long, BigInteger, String> {
        @Override
        public BigInteger start() {
            return BigInteger.ONE;
        }

        @Override
        public BigInteger add(BigInteger state, Long value) {
            return state.multiply(BigInteger.valueOf(value + 1));
        }

        @Override
        public BigInteger merge(BigInteger state, BigInteger other) {
            return state.multiply(other);
        }

        @Override
        public String finish(BigInteger state) {
            return state.toString();
        }
    }

    @Test
    void aUsersAggregateWorksInGroupsAndWindows() {
        Col factorial = col("n").aggregate(String.class, new Product());
        assertThat(rows(TEN.aggregate(factorial))).containsExactly(row("3628800"));
        assertThat(column(TEN.limit(4).add("f", factorial.over(window().running())), "f"))
                .containsExactly("1", "2", "6", "24");
    }

    @Test
    void groupsNestIntoLists() {
        assertThat(rows(SALES.groupBy("shop").nest("sales").sortBy("shop")).get(0))
                .isEqualTo(row("s1", List.of(struct("size", "L", "sold", 4), struct("size", null, "sold", 6))));
    }

    @Test
    void nestedValuesGroupByEquality() {
        RowType type = type("l?", new ListType(Scalar.TEXT, true), "m", new MapType(Scalar.TEXT, Scalar.INT32, false));
        Flow<Row> values = flow(
                type,
                row(row("a", "b"), struct("x", 1, "y", 2)),
                row(row("a", "b"), struct("y", 2, "x", 1)),
                row(row("ab"), struct()),
                row(null, struct()),
                row(List.of(), struct()),
                row(row((Object) null), struct()));
        assertThat(values.distinct().count()).isEqualTo(5);
    }

    @Test
    void sharedKeysAreMergedAndClashesSuffixed() {
        Flow<Row> joined = SALES.fullJoin(SHOPS, using("shop").suffix("_m2").indicator("found"))
                .sortBy("shop", "sold");
        assertThat(joined.rowType())
                .hasToString("{shop: String, size: String?, sold: int?, size_m2: int?, found: String}");
        assertThat(rows(joined))
                .containsExactly(
                        row("s1", "L", 4, 10, "both"),
                        row("s1", null, 6, 10, "both"),
                        row("s2", null, 5, null, "left_only"),
                        row("s2", "M", null, null, "left_only"),
                        row("s3", null, null, 30, "right_only"));
        assertThatThrownBy(() -> SALES.join(SHOPS, using("shop")))
                .hasMessageContainingAll("two fields called \"size\"", "alias", "suffix");
    }

    @Test
    void aSelfJoinUsesAliases() {
        Flow<Row> pairs = TEN.alias("a")
                .join(TEN.alias("b"), col("a.n").plus(8).eq(col("b.n")))
                .sortBy("a.n");
        assertThat(rows(pairs)).containsExactly(row(0L, 8L), row(1L, 9L));
        assertThatThrownBy(() -> pairs.select("n")).hasMessageContainingAll("a.n or b.n", "rename");
    }

    @Test
    void aCrossJoinLargerThanABatchStreams() {
        Flow<Row> many = numbers(300, 300).flow();
        assertThat(rows(many.alias("a")
                        .crossJoin(many.alias("b"))
                        .aggregate(count(), col("a.n").times(col("b.n")).sum())))
                .containsExactly(row(90_000L, 44_850L * 44_850L));
    }

    @Test
    void aDeclaredCardinalityFailsOnADuplicateEvenWithARejectSink() {
        assertThat(SALES.semiJoin(SHOPS, using("shop").manyToOne()).count()).isEqualTo(2);
        assertThatThrownBy(Job.create()
                        .rejects(new Memory("rejects"))
                        .write(SHOPS.join(SALES, using("shop").suffix("2").manyToOne()), new Memory("out"))::run)
                .hasMessageStartingWith(
                        "the given records, row 2: column \"shop\": \"s1\" is the key of an earlier row too");
    }

    @Test
    void aNestingJoinListsTheMatches() {
        assertThat(rows(SHOPS.nestJoin(SALES.remove("size"), using("shop"), "sales")
                        .sortBy("shop")))
                .containsExactly(
                        row("s1", 10, List.of(struct("sold", 4), struct("sold", 6))), row("s3", 30, List.of()));
    }

    @Test
    void aUnionMatchesByNameAndWidens() {
        Flow<Row> other =
                flow(type("sold", Scalar.INT64, "shop", Scalar.TEXT, "note", Scalar.TEXT), row(7L, "s9", "new"));
        Flow<Row> both = SALES.limit(1).union(other);
        assertThat(both.rowType()).hasToString("{shop: String, size: String?, sold: long?, note: String?}");
        assertThat(rows(both)).containsExactly(row("s1", "L", 4L, null), row("s9", null, 7L, "new"));
        assertThatThrownBy(() -> SALES.union(SHOPS)).hasMessageStartingWith("union: ");
    }

    @Test
    void zipPairsByPlaceAndRefusesDifferentLengths() {
        assertThat(rows(TEN.slice(2, 6).zip(SALES.select("sold"))))
                .containsExactly(row(2L, 4), row(3L, 6), row(4L, 5), row(5L, null));
        assertThatThrownBy(TEN.zip(SALES)::count).hasMessageStartingWith("zip: the second flow ends after 4 rows");
    }

    @Test
    void aPivotLosesNoRow() {
        Pivot bySize = SALES.groupBy("shop").pivot("size", "L");
        assertThatThrownBy(bySize.others("other").aggregate(col("sold").sum())::count)
                .hasMessageContainingAll("row 2", "nulls(name)");
        assertThatThrownBy(bySize.nulls("none").aggregate(col("sold").sum())::count)
                .hasMessageContainingAll("row 4", "\"M\" is not a declared key");
        Flow<Row> whole = bySize.others("other")
                .nulls("none")
                .aggregate(col("sold").sum())
                .sortBy("shop");
        assertThat(whole.rowType().columns()).containsExactly("shop", "L", "other", "none");
        assertThat(rows(whole)).containsExactly(row("s1", 4L, null, 6L), row("s2", null, null, 5L));
    }

    @Test
    void unpivotAndStackTurnFieldsIntoRows() {
        Flow<Row> wide = flow(type("id", Scalar.INT32, "a?", Scalar.INT32, "b", Scalar.INT64), row(1, null, 2L));
        assertThat(rows(wide.unpivot(Fields.allBut("id"), "key", "value")))
                .containsExactly(row(1, "a", null), row(1, "b", 2L));
        assertThat(rows(wide.stack())).containsExactly(row(1L, "id", 1L), row(1L, "b", 2L));
    }

    @Test
    void describeProfilesEachField() {
        assertThat(rows(SALES.describe()))
                .containsExactly(
                        row("shop", "String", 4L, 0L, 2L, "s1", "s2", null, null),
                        row("size", "String", 2L, 2L, 2L, "L", "M", null, null),
                        row("sold", "int", 3L, 1L, 3L, "4", "6", 5.0, 1.0));
    }

    @Test
    void aCustomStepMayTakeVectorsAndGiveAnyNumberOfBatches() {
        assertThat(TEN.mapVectors(TEN.rowType(), batch -> List.of(batch, batch)).count())
                .isEqualTo(20);
    }
}
