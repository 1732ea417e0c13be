package dev.schemas.internal.plan;

import dev.schemas.expr.Window;
import dev.schemas.internal.aggregate.Aggregator;
import dev.schemas.internal.term.Term;
import dev.schemas.io.FilterHint;
import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Adds a last field that looks at the other rows of each row's partition. The rows keep their order. */
public record Windowed(Plan input, List<Term> partition, SortKeys order, Term argument, Look look, RowType rowType)
        implements Plan {
    /** What is computed from the partition's rows, taken in order. */
    public sealed interface Look extends Serializable {}

    /** Numbers the rows from 1. */
    public record RowNumber() implements Look {}

    /** Numbers the rows from 1, with ties alike; {@code dense} leaves no gap after a tie. */
    public record Rank(boolean dense) implements Look {}

    /** Takes the argument from the row that is this many rows later. */
    public record Shift(int rows) implements Look {}

    /** Takes the argument from the nearest row in which it is not null, at or before this one if {@code forward}. */
    public record Fill(boolean forward) implements Look {}

    /** Aggregates the argument over the rows around this one; {@code finish} reads the state as column 0. */
    public record Aggregated(Aggregator aggregator, Term finish, int preceding, int following) implements Look {
        public boolean isWhole() {
            return preceding == Window.UNBOUNDED && following == Window.UNBOUNDED;
        }

        public boolean isRunning() {
            return preceding == Window.UNBOUNDED && following == 0;
        }
    }

    /** Returns the partition's keys, the order's keys and the argument. */
    public List<Term> terms() {
        return Stream.of(partition, order.terms(), List.of(argument))
                .flatMap(List::stream)
                .toList();
    }

    /** Returns how many of each partition's first rows can pass some hints, or {@link Long#MAX_VALUE} if all can. */
    public long placesKept(List<FilterHint> hints) {
        boolean counts = look instanceof RowNumber || look.equals(new Rank(false));
        return hints.stream()
                .filter(hint -> counts
                        && hint.field() == rowType.size() - 1
                        && !hint.comparison().holds(1))
                .mapToLong(hint -> ((Number) hint.value()).longValue())
                .min()
                .orElse(Long.MAX_VALUE);
    }

    @Override
    public String step() {
        return "window";
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public BitSet needs(int index, BitSet used) {
        return Plan.plus(used, input.rowType().size(), terms());
    }

    @Override
    public String detail() {
        return rowType.field(rowType.size() - 1).column() + " by " + partition;
    }
}
