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
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.util.List;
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
}
