package dev.schemas.testing;

import static dev.schemas.testing.FlowAssert.assertThatFlow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.TableBuilder;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FlowAssertTest {
    private static final Table<Row> ACTUAL = Table.header("city", "n", "mean")
            .row("Oslo", 2L, 0.1 + 0.2)
            .row("Rome", 1L, null)
            .build();

    private static TableBuilder expected() {
        return Table.header("city", "n", "mean");
    }

    @Test
    void numbersAreComparedByValueUnlessTypesAreAskedFor() {
        Table<Row> expected =
                expected().row("Oslo", 2, 0.1 + 0.2).row("Rome", 1, null).build();
        assertThat(assertThatFlow(ACTUAL).differencesFrom(expected)).isEmpty();
        assertThat(assertThatFlow(ACTUAL).withSameTypes().differencesFrom(expected))
                .containsExactly("expected n: int, but found n: long");
    }

    @Test
    void failureNamesEachCellAndShowsTheRows() {
        assertThatThrownBy(() -> assertThatFlow(ACTUAL)
                        .isEqualTo(expected()
                                .row("Oslo ", 2, 0.3)
                                .row("Rome", 1, 0.0)
                                .build()))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "row 0, city: expected \"Oslo \", but found \"Oslo\"",
                        "row 0, mean: expected 0.3, but found 0.30000000000000004",
                        "row 1, mean: expected 0.0, but found null",
                        ACTUAL.toString());
    }

    @Test
    void orderMattersUnlessWaived() {
        Table<Row> swapped = expected().row("Rome", 1, null).row("Oslo", 2, 0.3).build();
        assertThat(assertThatFlow(ACTUAL).within(1e-9).differencesFrom(swapped))
                .singleElement()
                .asString()
                .contains("another order");
        assertThat(assertThatFlow(ACTUAL).within(1e-9).inAnyOrder().differencesFrom(swapped))
                .isEmpty();
        assertThat(assertThatFlow(ACTUAL).within(1e-20).inAnyOrder().differencesFrom(swapped))
                .hasSize(2);
    }

    @Test
    void duplicatesCount() {
        assertThat(assertThatFlow(Table.ofColumn("a", List.of(1, 1, 2)))
                        .inAnyOrder()
                        .differencesFrom(Table.ofColumn("a", List.of(1, 2, 2, 3))))
                .containsExactly(
                        "expected 4 rows, but found 3",
                        "missing row 2: {a: 2}",
                        "missing row 3: {a: 3}",
                        "unexpected row 1: {a: 1}");
    }

    @Test
    void otherColumnsAreReportedAloneAndManyDifferencesAreCut() {
        assertThat(assertThatFlow(ACTUAL.remove("n")).differencesFrom(ACTUAL))
                .containsExactly("expected the columns [city, n, mean], but found [city, mean]");
        assertThat(assertThatFlow(Table.ofColumn("a", new long[99]))
                        .differencesFrom(
                                Table.ofColumn("a", LongStream.range(1, 100).toArray())))
                .hasSize(21)
                .endsWith("and more");
    }

    @Test
    void sensitiveCellsAreComparedButNotShown() {
        Table<Row> pins =
                Table.ofColumn(Field.required("pin", Scalar.TEXT).with(new Trait.Sensitive()), List.of("4711"));
        assertThat(assertThatFlow(pins).differencesFrom(Table.ofColumn("pin", List.of("4712"))))
                .containsExactly("row 0, pin: expected ***, but found ***");
    }
}
