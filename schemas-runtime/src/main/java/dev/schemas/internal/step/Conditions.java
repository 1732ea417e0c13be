package dev.schemas.internal.step;

import dev.schemas.error.Misfit;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.internal.function.Logic;
import dev.schemas.internal.plan.Filter;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.FieldPath;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Term;
import dev.schemas.io.FilterHint;
import dev.schemas.type.Comparison;
import dev.schemas.type.EnumType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The verbs that test rows, and what a true condition proves about them. */
public final class Conditions {
    private static final Set<Op> COMPARISONS = EnumSet.range(Op.EQ, Op.GE);

    /** The tests that are null, and so neither true nor false, where any operand is. */
    private static final Set<Op> STRICT_TESTS = EnumSet.of(
            Op.EQ,
            Op.NE,
            Op.LT,
            Op.LE,
            Op.GT,
            Op.GE,
            Op.IN,
            Op.STARTS_WITH,
            Op.ENDS_WITH,
            Op.CONTAINS,
            Op.LIKE,
            Op.MATCHES,
            Op.CONTAINS_MATCH,
            Op.IS_EMPTY,
            Op.IS_BLANK,
            Op.IS_NAN,
            Op.IS_FINITE,
            Op.CONTAINS_KEY,
            Op.IS_CASE);

    private Conditions() {}

    public static Plan filter(Plan input, Node condition) {
        RowType row = input.rowType();
        Windows windows = new Windows(input);
        Term test = Coercion.condition(windows.resolver().resolve(condition));
        Plan windowed = windows.plan();
        RowType narrowed = narrowed(windowed.rowType(), provenPresent(row, condition));
        List<FilterHint> hints = conjuncts(condition).stream()
                .flatMap(Conditions::bounds)
                .flatMap(part -> hint(row, windows, part).stream())
                .toList();
        return windows.dropColumns(new Filter("filter", windowed, test, narrowed, hints));
    }

    public static Plan check(Plan input, String name, Node condition) {
        Windows windows = new Windows(input);
        Term test = Logic.check(name, windows.resolver().resolve(condition));
        // Null passes a check, so only a test that is never null proves anything.
        Set<Integer> present = new HashSet<>();
        for (Node part : conjuncts(condition)) {
            if (part instanceof Node.Call call && call.op() == Op.IS_NOT_NULL) {
                present.addAll(provenPresent(input.rowType(), part));
            }
        }
        Plan windowed = windows.plan();
        return windows.dropColumns(
                new Filter("check", windowed, test, narrowed(windowed.rowType(), present), List.of()));
    }

    static List<Node> conjuncts(Node condition) {
        return Logic.operands(Op.AND, condition);
    }

    /** Spells {@code between} as its two comparisons. */
    private static Stream<Node> bounds(Node condition) {
        if (!(condition instanceof Node.Call call) || call.op() != Op.BETWEEN) {
            return Stream.of(condition);
        }
        List<Node> operands = call.arguments();
        return Stream.of(
                new Node.Call(Op.GE, List.of(operands.get(0), operands.get(1))),
                new Node.Call(Op.LE, List.of(operands.get(0), operands.get(2))));
    }

    static RowType narrowed(RowType row, Set<Integer> present) {
        return new RowType(IntStream.range(0, row.size())
                .mapToObj(i -> present.contains(i) ? row.field(i).withNullable(false) : row.field(i))
                .toList());
    }

    /** Returns the columns that cannot be null where the condition is true. */
    static Set<Integer> provenPresent(RowType row, Node condition) {
        Set<Integer> present = new HashSet<>();
        if (!(condition instanceof Node.Call call)) {
            columnOf(row, condition).ifPresent(present::add);
        } else if (call.op() == Op.AND || call.op() == Op.OR) {
            List<Node> operands = Logic.operands(call.op(), call);
            for (int i = 0; i < operands.size(); i++) {
                Set<Integer> other = provenPresent(row, operands.get(i));
                if (i == 0 || call.op() == Op.AND) {
                    present.addAll(other);
                } else {
                    present.retainAll(other);
                }
            }
        } else if (call.op() == Op.IS_NOT_NULL || call.op() == Op.BETWEEN || STRICT_TESTS.contains(call.op())) {
            call.arguments().forEach(operand -> columnOf(row, operand).ifPresent(present::add));
        } else if (call.op() == Op.NOT
                && call.arguments().get(0) instanceof Node.Call inner
                && (inner.op() == Op.IS_NULL || inner.op() == Op.BETWEEN || STRICT_TESTS.contains(inner.op()))) {
            // A value beyond one bound is not between them even if the other is null.
            inner.arguments().stream()
                    .limit(inner.op() == Op.BETWEEN ? 1 : 2)
                    .forEach(operand -> columnOf(row, operand).ifPresent(present::add));
        }
        return present;
    }

    /** Returns the column that an expression names, or names something inside of. */
    private static Optional<Integer> columnOf(RowType row, Node node) {
        return Lookup.isPath(node) ? Optional.of(Lookup.path(row, node).steps().get(0)) : Optional.empty();
    }

    private static Optional<FilterHint> hint(RowType row, Windows windows, Node condition) {
        if (!(condition instanceof Node.Call call)
                || !COMPARISONS.contains(call.op())
                || !(call.arguments().get(1) instanceof Node.Literal literal)) {
            return Optional.empty();
        }
        Node operand = call.arguments().get(0);
        FieldPath path = Lookup.isPath(operand)
                ? Lookup.path(row, operand)
                : windows.columnOf(operand).orElse(null);
        if (path == null) {
            return Optional.empty();
        }
        Type type = path.fieldIn(windows.plan().rowType()).type();
        Comparison comparison = Comparison.valueOf(call.op().name());
        Term.Constant constant = (Term.Constant) Literals.adapt(Literals.of(literal.value()), type);
        boolean ordersAsStored =
                !(type instanceof EnumType && comparison != Comparison.EQ && comparison != Comparison.NE)
                        && type != Scalar.OFFSET_DATE_TIME;
        if (path.length() > 1
                || type.isNested()
                || !ordersAsStored
                || (type.isFloating() && !type.equals(constant.type()))) {
            return Optional.empty();
        }
        try {
            Object value = Values.get(type, Values.toVector(type, Collections.singletonList(constant.value())), 0);
            return Optional.ofNullable(value).map(exact -> new FilterHint(path.last(), comparison, exact));
        } catch (Misfit notOfTheFieldsType) {
            return Optional.empty();
        }
    }
}
