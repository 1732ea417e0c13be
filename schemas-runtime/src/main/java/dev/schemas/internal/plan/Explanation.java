package dev.schemas.internal.plan;

import dev.schemas.error.Messages;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.io.FilterHint;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Prints a plan, last step first, with each step's fields and what the optimizer leaves out. */
public final class Explanation {
    private record Entry(Plan plan, String indent) {}

    private Explanation() {}

    public static String of(Plan root) {
        StringBuilder out = new StringBuilder();
        Demands demands = new Demands(List.of(Demands.Root.whole(root)), Demands.Level.ROWS_AND_COLUMNS);
        Set<Plan> printed = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Entry> open = new ArrayDeque<>(List.of(new Entry(root, "")));
        while (!open.isEmpty()) {
            Entry entry = open.pop();
            Plan plan = entry.plan();
            out.append(entry.indent()).append(plan.step()).append(plan.detail().isEmpty() ? "" : ": " + plan.detail());
            if (!printed.add(plan)) {
                out.append(" (shared with the step above)\n");
                continue;
            }
            printNotes(plan, demands, entry.indent(), out.append('\n'));
            String deeper = plan.inputs().size() > 1 ? entry.indent() + "    " : entry.indent();
            for (int i = plan.inputs().size() - 1; i >= 0; i--) {
                open.push(new Entry(plan.inputs().get(i), deeper));
            }
        }
        return out.toString();
    }

    private static void printNotes(Plan plan, Demands demands, String indent, StringBuilder out) {
        RowType row = plan.rowType();
        Demands.Demand demand = demands.of(plan);
        String note = indent + "  | ";
        if (!(plan instanceof Aggregate)) {
            out.append(note)
                    .append(row)
                    .append(plan.isOrdered() ? "" : ", unordered")
                    .append('\n');
        }
        if (plan instanceof Read) {
            List<String> unused = IntStream.range(0, row.size())
                    .filter(i -> !demand.columns().get(i))
                    .mapToObj(i -> row.field(i).column())
                    .toList();
            if (!unused.isEmpty()) {
                out.append(note)
                        .append("pruned: ")
                        .append(Messages.list(unused))
                        .append('\n');
            }
            for (FilterHint hint : demand.hints()) {
                Field field = row.field(hint.field());
                out.append(note)
                        .append("pushed down: ")
                        .append(field.column())
                        .append(' ')
                        .append(Op.valueOf(hint.comparison().name()))
                        .append(' ')
                        .append(field.has(Trait.Sensitive.class) ? Messages.HIDDEN : new Node.Literal(hint.value()))
                        .append('\n');
            }
        }
        if (plan instanceof Sort && demand.rows() < Long.MAX_VALUE) {
            out.append(note)
                    .append("keeps only the first ")
                    .append(demand.rows())
                    .append(" rows\n");
        }
    }
}
