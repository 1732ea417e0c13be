package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.concat;
import static dev.schemas.Exprs.on;
import static dev.schemas.flow.Fixtures.column;
import static dev.schemas.flow.Fixtures.flow;
import static dev.schemas.flow.Fixtures.row;
import static dev.schemas.flow.Fixtures.rows;
import static dev.schemas.flow.Fixtures.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.JobException;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.BoolExpr;
import dev.schemas.expr.Col;
import dev.schemas.expr.Node;
import dev.schemas.flow.Fixtures.Memory;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Verbs on rows whose names clash, and on arguments that are nearly right. */
class CornersTest {
    private static final RowType STAFF = type("id", Scalar.INT32, "boss?", Scalar.INT32);
    private static final Flow<Row> OWNED = flow(STAFF, row(1, null), row(2, 1)).alias("Staff");
    private static final Flow<Row> PLAIN = flow(STAFF, row(10, 1), row(2, 99));
    private static final Col STAFF_ID = new Col(new Node.FieldRef("Staff", List.of("id"), null));

    @Test
    void aTypedJoinKeyMeansItsOwnersColumnOnWhicheverSide() {
        assertThat(column(PLAIN.semiJoin(OWNED, STAFF_ID.eq(col("boss"))), "id"))
                .containsExactly(10);
        assertThat(column(PLAIN.semiJoin(OWNED, col("boss").eq(STAFF_ID)), "id"))
                .containsExactly(10);
        assertThat(column(PLAIN.semiJoin(OWNED, STAFF_ID.eq(STAFF_ID)), "id")).containsExactly(2);
    }

    @Test
    void anInnerJoinOnAnyComparisonMakesItsOperandsRequired() {
        BoolExpr condition = col("Staff.boss").lt(col("other.id"));
        assertThat(OWNED.join(PLAIN.alias("other"), condition)
                        .rowType()
                        .field(1)
                        .nullable())
                .isFalse();
        assertThat(OWNED.leftJoin(PLAIN.alias("other"), condition)
                        .rowType()
                        .field(1)
                        .nullable())
                .isTrue();
    }

    @Test
    void aJoinThatGivesNoPairsRefusesAnIndicator() {
        assertThatThrownBy(
                        () -> PLAIN.semiJoin(OWNED, on(STAFF_ID.eq(col("boss"))).indicator("found")))
                .hasMessageContaining("no indicator");
    }

    @Test
    void joinedRowsWithTwoColumnsOfOneNameCanBeUnitedAndReadAgain() {
        Flow<Row> first = OWNED.limit(1).crossJoin(PLAIN.limit(1).alias("other"));
        Flow<Row> swapped = PLAIN.tail(1).alias("other").crossJoin(OWNED.tail(1));
        Flow<Row> both = first.union(swapped);
        assertThat(both.rowType().columns()).containsExactly("id", "boss", "id", "boss");
        assertThat(rows(both)).containsExactly(row(1, null, 10, 1), row(2, 1, 2, 99));
        assertThat(rows(Flow.of(both.rowType(), both.toList()))).isEqualTo(rows(both));
    }

    @Test
    void aFusedFieldMayTakeTheNameOfASource() {
        Flow<Row> fused = PLAIN.fuse(Fields.all(), "id", concat(col("id"), "/", col("boss")));
        assertThat(fused.rowType().columns()).containsExactly("id");
        assertThat(column(fused, "id")).containsExactly("10/1", "2/99");
    }

    @Test
    void cellsOfDifferentTypesAreStackedAsText() {
        assertThat(rows(flow(type("name", Scalar.TEXT, "age", Scalar.INT32), row("a", 3))
                        .stack()))
                .containsExactly(row(1L, "name", "a"), row(1L, "age", "3"));
    }

    @Test
    void bytesThatAreNotTextCanBeDescribed() {
        Flow<Row> photos = flow(type("photo", Scalar.BINARY), row((Object) new byte[] {-1, -2}));
        assertThat(rows(photos.describe().select("count", "min"))).containsExactly(row(1L, null));
    }

    @Test
    void aPivotTakesItsKeysAsACollection() {
        assertThat(rows(PLAIN.groupBy(Fields.matching("none"))
                        .pivot("id", List.of(2, 10))
                        .aggregate(col("boss").max())))
                .containsExactly(row(99, 1));
        assertThatThrownBy(() -> PLAIN.groupBy("id").pivot("boss", 1, null)).hasMessageContaining("nulls(name)");
    }

    @Test
    void oneBadElementOfTheOnlyRowIsNotEveryRow() {
        Flow<Row> elements = flow(type("n", new ListType(Scalar.INT32, false)), row(List.of(1, 0, 2)))
                .explode("n");
        Job job = Job.create().rejects(new Memory("rejects"));
        assertThat(job.count(elements.check("positive", col("n").gt(0)))).isEqualTo(2);
        assertThatThrownBy(() -> job.count(elements.check("large", col("n").gt(9))))
                .hasMessageContaining("every row was rejected");
    }

    @Test
    void mistakesGetErrorsOfTheFamily() {
        assertThatThrownBy(() -> Fields.matching("[")).isInstanceOf(ValidationException.class);
        assertThatThrownBy(() -> Row.of(type("n", Scalar.INT64), 1L << 40).getInt("n"))
                .isInstanceOf(DataException.class);
        assertThatThrownBy(
                        PLAIN.mapVectors(type("id", Scalar.TEXT, "boss", Scalar.INT32), batch -> List.of(batch))::count)
                .isInstanceOf(JobException.class)
                .hasMessageContaining("the column \"id\" is a LongVector that cannot hold the declared String");
    }
}
