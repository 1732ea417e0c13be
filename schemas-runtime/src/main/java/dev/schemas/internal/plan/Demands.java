package dev.schemas.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.ValidationException;
import dev.schemas.internal.term.Term;
import dev.schemas.io.FilterHint;
import dev.schemas.io.ScanRequest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the steps downstream ask of each step: which columns, at most how many rows, and which comparisons hold for the
 * rows that they keep. This is the whole optimizer. The plan is never rewritten; a column that nobody uses travels as a
 * constant null, which costs nothing.
 */
public final class Demands {
    /** Each step that does not chain runs its inputs on the stack. */
    private static final int DEEPEST = 200;
    /** A source may spell hints as SQL, which takes only so many. */
    private static final int MOST_HINTS = 100;

    private final IdentityHashMap<Plan, Demand> demands = new IdentityHashMap<>();
    private final List<Plan> steps = new ArrayList<>();
    /** A job that goes on after a bad row cannot know how many it must read to reach a limit. */
    private final boolean mayReject;

    /** What is asked of one step, by {@code consumers} others. */
    public record Demand(
            BitSet columns,
            long rows,
            List<FilterHint> hints,
            @Nullable Heads heads,
            int consumers) {
        private Demand and(Demand other) {
            BitSet both = (BitSet) columns.clone();
            both.or(other.columns);
            return new Demand(
                    both,
                    Math.max(rows, other.rows),
                    hints.stream().filter(other.hints::contains).toList(),
                    null,
                    consumers + other.consumers);
        }
    }

    /** Only the first {@code rows} of each group of equal keys matter, though more may be given. */
    public record Heads(List<Term> keys, long rows) {}

    /** A plan whose rows are wanted, and the columns of them that are. */
    public record Root(Plan plan, BitSet columns) {
        public static Root whole(Plan plan) {
            return new Root(plan, Plan.all(plan.rowType()));
        }
    }

    /** How much the optimizer may leave out. */
    public enum Level {
        NOTHING,
        /** Rows but no columns, so that a reject shows its whole row. */
        ROWS,
        ROWS_AND_COLUMNS
    }

    public Demands(List<Root> roots, Level level) {
        mayReject = level != Level.ROWS_AND_COLUMNS;
        IdentityHashMap<Plan, Integer> depths = new IdentityHashMap<>();
        for (Root root : roots) {
            visit(root.plan(), depths);
            ask(root.plan(), new Demand(root.columns(), Long.MAX_VALUE, List.of(), null, 1), level);
        }
        for (int i = steps.size() - 1; i >= 0; i--) {
            Plan plan = steps.get(i);
            Demand demand = of(plan);
            for (int input = 0; input < plan.inputs().size(); input++) {
                ask(
                        plan.inputs().get(input),
                        new Demand(
                                plan.needs(input, demand.columns()),
                                rowsNeeded(plan, demand),
                                hints(plan, demand),
                                heads(plan, demand),
                                1),
                        level);
            }
        }
    }

    /** Returns all steps, each after its inputs. */
    public List<Plan> steps() {
        return Collections.unmodifiableList(steps);
    }

    public Demand of(Plan plan) {
        return requireNonNull(demands.get(plan));
    }

    public ScanRequest request(Read read) {
        return new ScanRequest(
                read.rowType(),
                of(read).columns().stream().boxed().collect(Collectors.toSet()),
                of(read).hints(),
                mayReject ? ScanRequest.ALL_ROWS : of(read).rows());
    }

    private void visit(Plan root, IdentityHashMap<Plan, Integer> depths) {
        Deque<Plan> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            Plan plan = open.element();
            List<Plan> waiting = plan.inputs().stream()
                    .filter(input -> !depths.containsKey(input))
                    .toList();
            for (int i = waiting.size() - 1; i >= 0; i--) {
                open.push(waiting.get(i));
            }
            if (waiting.isEmpty() && !depths.containsKey(open.pop())) {
                depths.put(plan, depth(plan, depths));
                steps.add(plan);
            }
        }
    }

    private static int depth(Plan plan, IdentityHashMap<Plan, Integer> depths) {
        int below = plan.inputs().stream()
                .mapToInt(input -> requireNonNull(depths.get(input)))
                .max()
                .orElse(-1);
        if (below == DEEPEST && !plan.chains()) {
            throw new ValidationException(plan.step() + ": the flow has more than " + DEEPEST
                    + " joins, unions, limits and the like after one another; collect() or write a part of it first");
        }
        return plan.chains() ? below : below + 1;
    }

    private void ask(Plan plan, Demand wanted, Level level) {
        BitSet kept = level == Level.ROWS_AND_COLUMNS ? wanted.columns : Plan.all(plan.rowType());
        demands.merge(
                plan,
                level == Level.NOTHING
                        ? new Demand(kept, Long.MAX_VALUE, List.of(), null, 1)
                        : new Demand(kept, wanted.rows, wanted.hints, wanted.heads, 1),
                Demand::and);
    }

    private static @Nullable Heads heads(Plan plan, Demand demand) {
        if (plan instanceof Windowed window
                && window.order().terms().isEmpty()
                && window.partition().stream().noneMatch(Term::canFail)) {
            long places = window.placesKept(demand.hints());
            return places == Long.MAX_VALUE ? null : new Heads(window.partition(), places);
        }
        return null;
    }

    private static long rowsNeeded(Plan plan, Demand demand) {
        if (plan instanceof Pick pick) {
            return pick.rows().end();
        }
        return plan instanceof Project project && project.terms().stream().noneMatch(Term::canFail)
                ? demand.rows()
                : Long.MAX_VALUE;
    }

    /** Hints pass only filters that cannot fail, so a skipped row never hides a check. */
    private static List<FilterHint> hints(Plan plan, Demand demand) {
        if (plan instanceof Filter filter && !filter.condition().canFail()) {
            return Stream.concat(filter.hints().stream(), demand.hints().stream())
                    .limit(MOST_HINTS)
                    .toList();
        }
        if (plan instanceof Project project && project.terms().stream().noneMatch(Term::canFail)) {
            return demand.hints().stream()
                    .flatMap(hint -> project.terms().get(hint.field()) instanceof Term.Column column
                            ? Stream.of(new FilterHint(column.index(), hint.comparison(), hint.value()))
                            : Stream.empty())
                    .toList();
        }
        return List.of();
    }
}
