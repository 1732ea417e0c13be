package dev.schemas.internal.function;

import dev.schemas.error.Messages;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Arguments;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Kernel;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Scalar;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** The three-valued logic of SQL. */
public final class Logic {
    private Logic() {}

    public static Term and(Term left, Term right) {
        return connect(Op.AND, 0, left, right);
    }

    /** Returns the operands of a chain of one operation, {@code and} or {@code or}, in order, however long it is. */
    public static List<Node> operands(Op op, Node chain) {
        List<Node> operands = new ArrayList<>();
        Deque<Node> open = new ArrayDeque<>(List.of(chain));
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (node instanceof Node.Call call && call.op() == op) {
                open.push(call.arguments().get(1));
                open.push(call.arguments().get(0));
            } else {
                operands.add(node);
            }
        }
        return operands;
    }

    /** Joins one or more conditions by {@code and} or {@code or}, as a balanced tree. */
    public static Term chain(Op op, List<Term> conditions) {
        int half = (conditions.size() + 1) / 2;
        return conditions.size() == 1
                ? Coercion.condition(conditions.get(0))
                : connect(
                        op,
                        op == Op.OR ? 1 : 0,
                        chain(op, conditions.subList(0, half)),
                        chain(op, conditions.subList(half, conditions.size())));
    }

    public static Term not(Term operand) {
        return Term.total(Op.NOT, Scalar.BOOLEAN, List.of(Coercion.condition(operand)), in -> {
            long[] values = in.get(0).asLongs().values();
            long[] out = new long[in.size()];
            Arrays.setAll(out, row -> values[row] ^ 1);
            return new LongVector(out.length, out, in.nulls());
        });
    }

    public static Term isNull(Term operand, boolean wanted) {
        return new Term.Apply(
                (wanted ? Op.IS_NULL : Op.IS_NOT_NULL).toString(),
                Scalar.BOOLEAN,
                false,
                List.of(operand),
                false,
                in -> {
                    boolean[] nulls = in.nulls();
                    long[] out = new long[in.size()];
                    for (int row = 0; row < out.length; row++) {
                        out[row] = (nulls != null && nulls[row]) == wanted ? 1 : 0;
                    }
                    return new LongVector(out.length, out, null);
                });
    }

    /** Returns a condition that is always true, and makes a bad row of each for which {@code condition} is false. */
    public static Term check(String name, Term condition) {
        return new Term.Apply("", Scalar.BOOLEAN, false, List.of(Coercion.condition(condition)), true, in -> {
            LongVector values = in.get(0).asLongs();
            long[] out = new long[in.size()];
            Arrays.fill(out, 1);
            for (int row = 0; row < out.length; row++) {
                if (values.get(row) == 0 && !values.isNull(row)) {
                    in.faults().report(row, null, "the row fails the check " + Messages.quote(name) + ": " + condition);
                }
            }
            return new LongVector(out.length, out, null);
        });
    }

    /** Joins two conditions; {@code decisive} is the value that settles the result whatever the other side is. */
    private static Term connect(Op op, long decisive, Term left, Term right) {
        Kernel both = in -> {
            LongVector a = in.get(0).asLongs();
            LongVector b =
                    in.get(1, row -> a.isNull(row) || a.get(row) != decisive).asLongs();
            long[] out = new long[in.size()];
            if (a.nulls() == null && b.nulls() == null) {
                long[] first = a.values();
                long[] second = b.values();
                for (int row = 0; row < out.length; row++) {
                    out[row] = (first[row] & second[row]) | (decisive & (first[row] | second[row]));
                }
                return new LongVector(out.length, out, null);
            }
            boolean[] nulls = new boolean[out.length];
            for (int row = 0; row < out.length; row++) {
                boolean settled =
                        (a.get(row) == decisive && !a.isNull(row)) || (b.get(row) == decisive && !b.isNull(row));
                out[row] = settled ? decisive : 1 - decisive;
                nulls[row] = !settled && (a.isNull(row) || b.isNull(row));
            }
            return new LongVector(out.length, out, nulls);
        };
        return Term.total(
                op,
                Scalar.BOOLEAN,
                List.of(Coercion.condition(left), Coercion.condition(right)),
                op == Op.AND && !right.canFail() ? new Narrowing(both) : both);
    }

    /** Finds the true rows of {@code and} by testing the second condition only on those of the first. */
    private record Narrowing(Kernel both) implements Kernel {
        @Override
        public Vector apply(Arguments in) {
            return both.apply(in);
        }

        @Override
        public int[] trueRows(Arguments in) {
            int[] first = in.trueRows(0);
            return first.length == 0 ? first : Selections.at(first, in.trueRows(1, first));
        }
    }

    /** Tells whether a condition is true of any, or of all, elements; an element for which it is null does not count as true. */
    static Term quantify(Term.Each results, boolean any) {
        Coercion.condition(results.body());
        return Term.total(any ? Op.ANY : Op.ALL, Scalar.BOOLEAN, List.of(results), in -> {
            ListVector lists = in.get(0).asLists();
            LongVector flags = lists.elements().asLongs();
            int[] offsets = lists.offsets();
            long[] out = new long[in.size()];
            for (int row = 0; row < out.length; row++) {
                long count = 0;
                for (int element = offsets[row]; element < offsets[row + 1]; element++) {
                    count += flags.isNull(element) ? 0 : flags.get(element);
                }
                out[row] = (any ? count > 0 : count == offsets[row + 1] - offsets[row]) ? 1 : 0;
            }
            return new LongVector(out.length, out, lists.nulls());
        });
    }
}
