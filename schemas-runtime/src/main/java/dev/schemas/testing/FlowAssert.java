package dev.schemas.testing;

import dev.schemas.Flow;
import dev.schemas.Table;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares the rows of a flow with those that a test expects, and says where they differ. Columns are matched by name
 * and must be in the same order. Numbers are compared by value, so an expected {@code 3} equals a long or a decimal.
 */
public final class FlowAssert {
    private final Flow<?> actual;
    private final boolean ordered;
    private final boolean sameTypes;
    private final double tolerance;

    private FlowAssert(Flow<?> actual, boolean ordered, boolean sameTypes, double tolerance) {
        this.actual = actual;
        this.ordered = ordered;
        this.sameTypes = sameTypes;
        this.tolerance = tolerance;
    }

    /** Begins a comparison. The flow is run when it is compared. */
    public static FlowAssert assertThatFlow(Flow<?> actual) {
        return new FlowAssert(actual, true, false, 0);
    }

    /** Lets the rows come in any order, as they do after a group or a join. Duplicates still count. */
    public FlowAssert inAnyOrder() {
        return new FlowAssert(actual, false, sameTypes, tolerance);
    }

    /** Also compares each column's type, and whether it is optional. */
    public FlowAssert withSameTypes() {
        return new FlowAssert(actual, ordered, true, tolerance);
    }

    /** Lets a float or double, at any depth, differ from the expected number by this much. */
    public FlowAssert within(double tolerance) {
        if (!(tolerance >= 0)) {
            throw new ValidationException("a tolerance is zero or more, not " + tolerance);
        }
        return new FlowAssert(actual, ordered, sameTypes, tolerance);
    }

    /**
     * Runs both flows.
     *
     * @throws AssertionError with the differences and the actual rows
     */
    public void isEqualTo(Flow<?> expected) {
        Table<?> found = actual.collect();
        List<String> differences = differences(expected.collect(), found);
        if (!differences.isEmpty()) {
            throw new AssertionError(
                    "the tables differ:\n  " + String.join("\n  ", differences) + "\nactual rows:\n" + found);
        }
    }

    /** Runs both flows, and returns a line for each of the first twenty differences. */
    public List<String> differencesFrom(Flow<?> expected) {
        return differences(expected.collect(), actual.collect());
    }

    private List<String> differences(Table<?> expected, Table<?> found) {
        List<String> columns = expected.rowType().columns();
        if (!columns.equals(found.rowType().columns())) {
            return List.of("expected the columns " + columns + ", but found "
                    + found.rowType().columns());
        }
        List<String> types = new ArrayList<>();
        for (int i = 0; sameTypes && i < columns.size(); i++) {
            Field wanted = expected.rowType().field(i);
            if (!wanted.toString().equals(found.rowType().field(i).toString())) {
                types.add(
                        "expected " + wanted + ", but found " + found.rowType().field(i));
            }
        }
        return types.isEmpty() ? new RowDifferences(expected, found, tolerance).list(ordered) : types;
    }
}
