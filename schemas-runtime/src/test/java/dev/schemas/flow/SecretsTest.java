package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.value;
import static dev.schemas.flow.Fixtures.flow;
import static dev.schemas.flow.Fixtures.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.JobException;
import dev.schemas.function.UserAggregate;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What steps say about a sensitive field. */
class SecretsTest {
    private static final Flow<Row> PEOPLE =
            flow(RowType.of(Field.required("pin", Scalar.TEXT).with(new Trait.Sensitive())), row("x1234"));

    @Test
    void aValueThatItIsComparedWithIsHidden() {
        assertThat(PEOPLE.filter(col("pin").eq("x1234")).explain())
                .contains("eq(pin, ***)")
                .doesNotContain("1234");
        assertThatThrownBy(PEOPLE.check("changed", col("pin").ne("x1234"))::count)
                .hasMessageEndingWith("ne(pin, ***)");
    }

    @Test
    void whatAFunctionOfABatchThrowsIsHidden() {
        assertThatThrownBy(PEOPLE.mapVectors(
                        PEOPLE.rowType(),
                        batch -> List.of(batch.slice(
                                0, Integer.parseInt(batch.column(0).asBytes().string(0)))))::count)
                .isInstanceOf(JobException.class)
                .hasMessageEndingWith("row 1, the function threw java.lang.NumberFormatException")
                .hasNoCause();
    }

    @Test
    void whatAnAggregateThrowsIsHidden() {
        assertThatThrownBy(PEOPLE.aggregate(col("pin").aggregate(Long.class, new Parsing()))::count)
                .hasMessageEndingWith("threw java.lang.NumberFormatException")
                .hasNoCause();
    }

    private record Parsing() implements UserAggregate<String, Long, Long> {
        @Override
        public Long start() {
            return 0L;
        }

        @Override
        public Long add(Long sum, String value) {
            return sum + Long.parseLong(value);
        }

        @Override
        public Long merge(Long first, Long second) {
            return first + second;
        }

        @Override
        public Long finish(Long sum) {
            return sum;
        }
    }

    @Test
    void secretThatIsSetIntoTheElementsOfAListStaysHidden() {
        RowType type = RowType.of(
                Field.required("pin", Scalar.TEXT).with(new Trait.Sensitive()),
                Field.required("tags", new ListType(Scalar.TEXT, false)));
        Flow<Row> flow =
                Flow.of(type, List.of(Row.of(type, "4711", List.of("a")))).set("tags[]", col("pin"));
        assertThat(flow.single().get("tags")).isEqualTo(List.of("4711"));
        assertThat(flow.collect().toString()).doesNotContain("4711");
    }

    @Test
    void secretInsideTheKeyOfAMapIsNotQuotedFromWhatALambdaThrows() {
        RowType key = RowType.of(Field.required("pin", Scalar.TEXT).with(new Trait.Sensitive()));
        RowType type = RowType.of(Field.required("uses", new MapType(key, Scalar.INT32, false)));
        Flow<Row> flow = Flow.of(type, List.of(Row.of(type, Map.of(Map.of("pin", "4711"), 1))))
                .filter(row -> {
                    throw new IllegalStateException(row.toJson());
                });
        assertThatThrownBy(flow::count)
                .hasMessageContaining("IllegalStateException")
                .hasMessageNotContaining("4711");
    }
}
