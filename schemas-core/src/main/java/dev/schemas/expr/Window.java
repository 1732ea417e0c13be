package dev.schemas.expr;

import dev.schemas.error.ValidationException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * The rows that a window function sees from each row: those of its partition, in the window's order or else the flow's.
 *
 * @param preceding how many rows before this one an aggregate takes
 * @param following how many rows after this one an aggregate takes
 */
public record Window(List<Node> partition, List<Ordering> order, int preceding, int following) implements Serializable {
    /** Stands for all rows up to the edge of the partition. */
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    /** All rows of the flow. */
    public static final Window ALL = new Window(List.of(), List.of(), UNBOUNDED, UNBOUNDED);

    public Window {
        partition = List.copyOf(partition);
        order = List.copyOf(order);
        if (preceding < 0 || following < 0) {
            throw new ValidationException("a window takes zero or more rows on each side of a row");
        }
    }

    /** Makes a partition of the rows that are equal in these keys. */
    public Window partitionBy(Expr... keys) {
        return new Window(Arrays.stream(keys).map(Expr::node).toList(), order, preceding, following);
    }

    /** Orders each partition for the function alone; the flow keeps its order. */
    public Window orderBy(SortKey... keys) {
        return new Window(partition, Arrays.stream(keys).map(Ordering::of).toList(), preceding, following);
    }

    /** Makes an aggregate take all rows up to and including this one. */
    public Window running() {
        return rows(UNBOUNDED, 0);
    }

    /** Makes an aggregate take the last {@code rows} rows, this one included. */
    public Window moving(int rows) {
        return rows(rows - 1, 0);
    }

    /** Makes an aggregate take this row and some on each side. */
    public Window rows(int preceding, int following) {
        return new Window(partition, order, preceding, following);
    }

    /** Tells whether an aggregate takes all rows of its partition. */
    public boolean isWholePartition() {
        return preceding == UNBOUNDED && following == UNBOUNDED;
    }

    @Override
    public String toString() {
        return "window" + (partition.isEmpty() ? "" : " by " + partition)
                + (order.isEmpty() ? "" : " ordered by " + order);
    }
}
