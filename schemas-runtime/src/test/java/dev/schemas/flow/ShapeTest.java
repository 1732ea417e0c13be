package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.value;
import static dev.schemas.flow.Fixtures.column;
import static dev.schemas.flow.Fixtures.flow;
import static dev.schemas.flow.Fixtures.row;
import static dev.schemas.flow.Fixtures.rows;
import static dev.schemas.flow.Fixtures.struct;
import static dev.schemas.flow.Fixtures.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The verbs that reshape, at every depth. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ShapeTest {
    private static final RowType LINE = type("sku", Scalar.TEXT, "qty", Scalar.INT32);
    private static final RowType ORDER = type(
            "id",
            Scalar.INT64,
            "ship?",
            type("city", Scalar.TEXT, "zip?", Scalar.INT32),
            "lines",
            new ListType(LINE, false),
            "tags?",
            new ListType(Scalar.TEXT, true));
    private static final Flow<Row> ORDERS = flow(
            ORDER,
            row(1L, struct("city", "Oslo", "zip", 150), List.of(line("b", 2), line("a", 5)), row("x", null)),
            row(2L, null, List.of(), null),
            row(3L, struct("city", "Bonn", "zip", null), List.of(line("c", 1)), List.of()));

    private static Map<String, Object> line(String sku, int qty) {
        return struct("sku", sku, "qty", qty);
    }

    @Test
    void aPathThroughAnOptionalRecordIsOptional() {
        assertThat(ORDERS.select("ship.city").rowType()).hasToString("{city: String?}");
        assertThat(column(ORDERS.select("ship.city"), "city")).containsExactly("Oslo", null, "Bonn");
    }

    @Test
    void retainRemoveRenameAndReorderReachThroughLists() {
        assertThat(ORDERS.retain("lines.qty", "id").rowType()).hasToString("{id: long, lines: List<{qty: int}>}");
        assertThat(column(ORDERS.remove("lines.qty"), "lines").get(0))
                .isEqualTo(List.of(struct("sku", "b"), struct("sku", "a")));
        assertThat(column(ORDERS.rename("ship.city", "town"), "ship"))
                .containsExactly(struct("town", "Oslo", "zip", 150), null, struct("town", "Bonn", "zip", null));
        assertThat(ORDERS.reorder("lines", "lines.qty").rowType().field(0))
                .hasToString("lines: List<{qty: int, sku: String}>");
    }

    @Test
    void setAndAddActOnEachElementAndSeeTheOuterRow() {
        assertThat(column(ORDERS.set("lines.qty", col("lines.qty").plus(col("id"))), "lines")
                        .get(2))
                .isEqualTo(List.of(struct("sku", "c", "qty", 4L)));
        assertThat(column(ORDERS.add("lines.big", col("lines.qty").gt(2)).retain("lines.big"), "lines")
                        .get(0))
                .isEqualTo(List.of(struct("big", false), struct("big", true)));
        assertThat(column(ORDERS.set("tags[]", col("tags[]").orElse("none")), "tags"))
                .containsExactly(List.of("x", "none"), null, List.of());
    }

    @Test
    void aNullRecordCannotFailAStepInsideIt() {
        assertThat(ORDERS.filter(col("id").lt(3))
                        .makeRequired(Fields.of("ship.zip"))
                        .count())
                .isEqualTo(2);
        assertThatThrownBy(ORDERS.makeRequired(Fields.of("ship.zip"))::count)
                .hasMessageStartingWith("the given records, row 3: a value is required");
    }

    @Test
    void aPathThroughAListInAFilterNamesTheRemedies() {
        assertThatThrownBy(() -> ORDERS.filter(col("lines.qty").gt(1)))
                .hasMessageContainingAll("filter: ", "any", "all", "explode");
        assertThat(column(ORDERS.filter(col("lines").any(col("lines.qty").gt(4))), "id"))
                .containsExactly(1L);
        assertThat(column(ORDERS.filter(col("lines").all(col("lines.qty").lt(2))), "id"))
                .containsExactly(2L, 3L);
    }

    @Test
    void fieldsArePickedByPositionPatternTypeAndDepth() {
        assertThat(ORDERS.select(Fields.at(-1, 0)).rowType().columns()).containsExactly("tags", "id");
        assertThat(ORDERS.select(Fields.matching(".*s")).rowType().columns()).containsExactly("lines", "tags");
        assertThat(ORDERS.select(Fields.allBut("ship", "id")).rowType().columns())
                .containsExactly("lines", "tags");
        assertThat(ORDERS.select(Fields.ofType(Type::isNumeric).in("ship"))
                        .rowType()
                        .columns())
                .containsExactly("zip");
        assertThat(ORDERS.cast(Fields.leaves().thatAre(Type::isNumeric), Scalar.TEXT)
                        .rowType())
                .hasToString(
                        "{id: String, ship: {city: String, zip: String?}?, lines: List<{sku: String, qty: String}>, tags: List<String?>?}");
        assertThat(ORDERS.rename(Fields.all().in("lines"), name -> name + "_1")
                        .rowType()
                        .field(2))
                .hasToString("lines: List<{sku_1: String, qty_1: int}>");
    }

    @Test
    void nestAndUnnestAndFlattenAndRenestUndoEachOther() {
        Flow<Row> flat = ORDERS.select("id", "ship").flatten("_");
        assertThat(flat.rowType()).hasToString("{id: long, ship_city: String?, ship_zip: int?}");
        assertThat(rows(flat.renest("_")).get(0)).isEqualTo(row(1L, struct("city", "Oslo", "zip", 150)));
        assertThat(rows(flat.nest("both", "id", "ship_zip").unnest("both")))
                .containsExactly(row(1L, 150, "Oslo"), row(2L, null, null), row(3L, null, "Bonn"));
        assertThat(rows(flat.fuse(Fields.of("id", "ship_zip"), "sum", col("id").plus(col("ship_zip"))))
                        .get(0))
                .isEqualTo(row("Oslo", 151L));
    }

    @Test
    void explodeCanKeepEmptyParentsAndNumberElements() {
        assertThat(rows(ORDERS.explode("lines").select("id", "lines.sku")))
                .containsExactly(row(1L, "b"), row(1L, "a"), row(3L, "c"));
        assertThat(rows(ORDERS.explode(col("tags"), true, "at").select("id", "tags", "at")))
                .containsExactly(row(1L, "x", 0), row(1L, null, 1), row(2L, null, null), row(3L, null, null));
    }

    @Test
    void explodeTakesMapsAndListsInsideLists() {
        RowType type = type("a", new ListType(type("m", new MapType(Scalar.TEXT, Scalar.INT32, false)), false));
        Flow<Row> nested = flow(type, row(List.of(struct("m", struct("x", 1, "y", 2)), struct("m", struct("z", 3)))));
        assertThat(rows(nested.explode("a.m").select("a.m.key", "a.m.value")))
                .containsExactly(row("x", 1), row("y", 2), row("z", 3));
    }

    @Test
    void oneLongListExplodesInLinearRoom() {
        RowType type = type("id", Scalar.INT32, "all", new ListType(Scalar.INT32, false));
        Flow<Row> one = flow(type, row(1, IntStream.range(0, 300_000).boxed().toList()));
        assertThat(rows(one.explode("all").aggregate(count(), col("all").max())))
                .containsExactly(row(300_000L, 299_999));
        assertThat(one.nest("inner", "id", "all").explode("inner.all").collect().size())
                .isEqualTo(300_000);
    }

    @Test
    void aSubFlowRunsOnEachNestedList() {
        assertThat(column(
                        ORDERS.within(
                                col("lines"),
                                lines -> lines.sortBy("sku").filter(col("qty").gt(1))),
                        "lines"))
                .containsExactly(List.of(line("a", 5), line("b", 2)), List.of(), List.of());
        assertThat(column(
                        ORDERS.within(
                                col("lines"),
                                lines -> lines.aggregate(col("qty").sum().as("n"))),
                        "lines"))
                .containsExactly(List.of(struct("n", 7L)), List.of(struct("n", null)), List.of(struct("n", 1L)));
        assertThatThrownBy(ORDERS.within(
                        col("lines"), lines -> lines.check("many", col("qty").gt(1)))::count)
                .hasMessageStartingWith("the given records, row 3: the row fails");
    }

    @Test
    void onlyACheckThatNullFailsMakesAFieldRequired() {
        Flow<Row> checked =
                ORDERS.check("c", col("ship").isNotNull().and(col("tags").isEmpty()));
        assertThat(checked.rowType().field(1).nullable()).isFalse();
        assertThat(checked.rowType().field(3).nullable()).isTrue();
        assertThat(ORDERS.check("c", col("ship").isNotNull().or(col("id").gt(0)))
                        .rowType())
                .isEqualTo(ORDER);
    }

    @Test
    void aNameWithDotsIsTriedWholeFirst() {
        Flow<Row> dotted = flow(
                type("a.b", Scalar.INT32, "a", type("b", Scalar.INT32, "c", Scalar.INT32)),
                row(1, struct("b", 2, "c", 3)));
        assertThat(rows(dotted.select("a.b", "a.c"))).containsExactly(row(1, 3));
    }

    @Test
    void mistakesAreFoundWhenTheStepIsAdded() {
        assertThatThrownBy(() -> ORDERS.groupBy("shipp"))
                .hasMessage("groupBy: no field \"shipp\"; did you mean \"ship\"? Fields here: id, ship, lines, tags");
        assertThatThrownBy(() -> ORDERS.rename("id", "ship")).hasMessageContaining("two fields called \"ship\"");
        assertThatThrownBy(() -> ORDERS.add("id", value(1))).hasMessageContaining("change it with set");
        assertThatThrownBy(() -> ORDERS.remove("lines.sku", "lines.qty"))
                .hasMessage("remove: lines would have no fields left");
        assertThatThrownBy(() -> ORDERS.filter(col("id"))).hasMessage("filter: id is long, but this needs a boolean");
        assertThatThrownBy(() -> ORDERS.filter(col("id").eq("1")))
                .hasMessageContaining("id is long, but \"1\" is String");
        assertThatThrownBy(() -> ORDERS.filter(col("id").sum().gt(1))).hasMessageContaining("is an aggregate");
        assertThatThrownBy(() -> ORDERS.sortBy("lines")).hasMessageContaining("has no order");
        assertThatThrownBy(() -> ORDERS.groupBy("id").aggregate(col("ship.zip")))
                .hasMessageContaining("is not a key");
    }
}
