package dev.schemas.internal.step;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.internal.function.Choices;
import dev.schemas.internal.function.Comparisons;
import dev.schemas.internal.function.Logic;
import dev.schemas.internal.function.Resolver;
import dev.schemas.internal.plan.Join;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.plan.Unique;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Comparison;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a join from its condition and options. */
public final class Joins {
    private final Plan left;
    private final Plan right;
    private final Spec spec;
    private final List<Term> leftKeys = new ArrayList<>();
    private final List<Term> rightKeys = new ArrayList<>();
    /** The keys as they are before they are brought to one type. */
    private final List<Term> leftOperands = new ArrayList<>();

    private final List<Term> rightOperands = new ArrayList<>();
    private final List<Node> residuals = new ArrayList<>();

    /**
     * How two flows are joined.
     *
     * @param shared the names of key columns that both sides have, and the result once
     * @param indicator the name of a field that says on which sides a row was found
     * @param suffix what is added to the name of a right column that the left has too
     */
    public record Spec(
            @Nullable Node condition,
            List<String> shared,
            boolean leftUnique,
            boolean rightUnique,
            @Nullable String indicator,
            @Nullable String suffix) {}

    public Joins(Plan left, Plan right, Spec spec) {
        this.left = left;
        this.right = right;
        this.spec = spec;
        for (String name : spec.shared()) {
            addKey(topLevel(left, name), topLevel(right, name));
        }
        if (spec.condition() != null) {
            Conditions.conjuncts(spec.condition()).forEach(this::addCondition);
        }
        if ((spec.leftUnique() || spec.rightUnique()) && leftKeys.isEmpty()) {
            throw new ValidationException("a declared cardinality needs a key that is compared with eq");
        }
    }

    private static Term topLevel(Plan side, String name) {
        Term key = Resolver.of(side.rowType()).resolve(new Node.NameRef(name));
        if (!(key instanceof Term.Column)) {
            throw new ValidationException(
                    Messages.quote(name) + " is nested, so it cannot be merged; join on a condition instead");
        }
        return key;
    }

    private void addCondition(Node condition) {
        if (condition instanceof Node.Call call && call.op() == Op.EQ) {
            // One field on both sides of eq can only mean that each side has it.
            boolean twice = call.arguments().get(0).equals(call.arguments().get(1));
            for (int first = 0; first < 2; first++) {
                Term a = onSide(left, call.arguments().get(first));
                Term b = onSide(right, call.arguments().get(1 - first));
                if (a != null
                        && b != null
                        && (twice
                                || fitsSides(
                                        call.arguments().get(first),
                                        call.arguments().get(1 - first)))) {
                    addKey(a, b);
                    return;
                }
            }
        }
        residuals.add(condition);
    }

    /** Tells whether two operands may be read on the left and the right: a column of the other side may have the better claim. */
    private boolean fitsSides(Node onLeft, Node onRight) {
        int width = left.rowType().size();
        return columnsOfPair(onLeft).length() <= width
                && columnsOfPair(onRight).get(0, width).isEmpty();
    }

    /** Returns the columns of both sides that an operand reads, or none if that is ambiguous. */
    private BitSet columnsOfPair(Node operand) {
        try {
            return Plan.plus(
                    new BitSet(),
                    0,
                    List.of(Resolver.of(beside(left.rowType(), right.rowType())).resolve(operand)));
        } catch (ValidationException ambiguous) {
            return new BitSet();
        }
    }

    /** Resolves an operand that reads one side alone. A mistake in it is reported when it is resolved against both. */
    private static @Nullable Term onSide(Plan side, Node operand) {
        try {
            Term term = Resolver.of(side.rowType()).resolve(operand);
            return Plan.plus(new BitSet(), 0, List.of(term)).isEmpty() ? null : term;
        } catch (ValidationException notOnThisSide) {
            return null;
        }
    }

    private void addKey(Term a, Term b) {
        List<Term> keys = Coercion.unify(List.of(a, b));
        leftOperands.add(a);
        rightOperands.add(b);
        leftKeys.add(comparable(keys.get(0)));
        rightKeys.add(comparable(keys.get(1)));
    }

    /** Makes keys equal exactly where {@code eq} is true, which it never is of NaN. */
    private static Term comparable(Term key) {
        if (key.type().isFloating()) {
            return Choices.when(List.of(Comparisons.compare(Comparison.EQ, key, key), key));
        }
        return key.type() == Scalar.OFFSET_DATE_TIME ? Coercion.sortable(key) : key;
    }

    public Plan join(String step, Join.Kind kind) {
        if (kind.onlyFilters()) {
            refuseIndicator();
        }
        boolean marked = spec.indicator() != null;
        Plan first = marked
                ? withMarker(checked(left, leftKeys, spec.leftUnique()))
                : checked(left, leftKeys, spec.leftUnique());
        Plan second = marked
                ? withMarker(checked(right, rightKeys, spec.rightUnique()))
                : checked(right, rightKeys, spec.rightUnique());
        Resolver pairs = Resolver.of(beside(first.rowType(), second.rowType()));
        Term residual = residuals.isEmpty()
                ? null
                : Logic.chain(Op.AND, residuals.stream().map(pairs::resolve).toList());
        RowType leftSide = side(first, leftOperands, kind.keepsUnmatchedLeft(), kind.keepsUnmatchedRight());
        if (kind.onlyFilters()) {
            return new Join(
                    step, kind, first, second, List.copyOf(leftKeys), List.copyOf(rightKeys), residual, leftSide);
        }
        RowType sides = Keys.stripped(
                beside(leftSide, side(second, rightOperands, kind.keepsUnmatchedRight(), kind.keepsUnmatchedLeft())));
        RowType both = kind != Join.Kind.INNER
                ? sides
                : Conditions.narrowed(
                        sides,
                        residuals.stream()
                                .flatMap(part -> Conditions.provenPresent(sides, part).stream())
                                .collect(Collectors.toSet()));
        Plan join = new Join(step, kind, first, second, List.copyOf(leftKeys), List.copyOf(rightKeys), residual, both);
        List<Output> outputs = outputs(kind, both, first.rowType().size());
        requireApart(outputs);
        return outputs.equals(Output.identity(both)) ? join : new Project(step, join, outputs);
    }

    private void refuseIndicator() {
        if (spec.indicator() != null) {
            throw new ValidationException("this join gives no pairs of rows, so it has no indicator; use leftJoin");
        }
    }

    private static Plan checked(Plan side, List<Term> keys, boolean unique) {
        return unique
                ? new Unique(
                        side,
                        List.copyOf(keys),
                        "is the key of an earlier row too, but the join declares that this side has each key once",
                        true)
                : side;
    }

    private static Plan withMarker(Plan side) {
        return new Project(
                "join",
                side,
                Stream.concat(Output.identity(side.rowType()).stream(), Stream.of(Output.named("", Literals.of(true))))
                        .toList());
    }

    static RowType beside(RowType left, RowType right) {
        return new RowType(
                Stream.concat(left.fields().stream(), right.fields().stream()).toList());
    }

    /** Types one side of the result: optional if the other side's rows are kept alone, and its keys required if they matched. */
    private static RowType side(Plan side, List<Term> operands, boolean keptAlone, boolean otherKeptAlone) {
        if (otherKeptAlone) {
            return side.rowType().map(field -> field.withNullable(true));
        }
        Set<Integer> matched = operands.stream()
                .filter(key -> !keptAlone && key instanceof Term.Column)
                .map(key -> ((Term.Column) key).index())
                .collect(Collectors.toSet());
        return Conditions.narrowed(side.rowType(), matched);
    }

    private List<Output> outputs(Join.Kind kind, RowType both, int rightStart) {
        List<Output> all = Output.identity(both);
        List<Output> outputs = new ArrayList<>(all.subList(0, left.rowType().size()));
        Set<Integer> merged = new HashSet<>();
        for (int i = 0; i < spec.shared().size(); i++) {
            Term.Column a = (Term.Column) leftOperands.get(i);
            Term.Column b = (Term.Column) rightOperands.get(i);
            merged.add(b.index());
            Output key = outputs.get(a.index());
            if (kind.keepsUnmatchedRight()) {
                Term either = Choices.coalesce(
                        List.of(key.term(), all.get(rightStart + b.index()).term()));
                key = Output.computed(
                        key.field(),
                        b.nullable() || (a.nullable() && kind == Join.Kind.FULL) ? either : new Term.Present(either));
            }
            // A merged key answers to the typed fields of both sides.
            outputs.set(a.index(), new Output(key.field().withOwner(null), key.term()));
        }
        Set<String> taken = Set.copyOf(left.rowType().columns());
        for (int i = 0; i < right.rowType().size(); i++) {
            Output output = all.get(rightStart + i);
            if (!merged.contains(i)) {
                outputs.add(
                        spec.suffix() != null && taken.contains(output.field().column())
                                ? output.renamed(output.field().column() + spec.suffix())
                                : output);
            }
        }
        if (spec.indicator() != null) {
            outputs.add(Output.named(
                    spec.indicator(),
                    Choices.when(List.of(
                            Logic.isNull(all.get(all.size() - 1).term(), true),
                            Literals.of("left_only"),
                            Logic.isNull(all.get(rightStart - 1).term(), true),
                            Literals.of("right_only"),
                            Literals.of("both")))));
        }
        return outputs;
    }

    static void requireApart(List<Output> outputs) {
        try {
            Edits.requireDistinct(outputs);
        } catch (ValidationException clash) {
            throw new ValidationException(
                    clash.getMessage() + ", give one flow an alias, or join with On.suffix", clash);
        }
    }

    /** Adds to each left row the list of the right rows that match it. */
    public Plan nest(String name) {
        refuseIndicator();
        if (!residuals.isEmpty() || leftKeys.isEmpty()) {
            throw new ValidationException("the condition must be made of eq between the two sides alone");
        }
        Set<Term> merged = Set.copyOf(rightOperands.subList(0, spec.shared().size()));
        List<Output> members = Output.identity(right.rowType()).stream()
                .filter(member -> !merged.contains(member.term()))
                .toList();
        List<Output> keys = IntStream.range(0, rightKeys.size())
                .mapToObj(i -> Output.named(name + " key " + i, rightKeys.get(i)))
                .toList();
        Plan lists = new Groups(checked(right, rightKeys, spec.rightUnique()), List.of(), keys).nest(name, members);
        RowType both = beside(left.rowType(), lists.rowType().map(field -> field.withNullable(true)));
        List<Term> groupKeys = Output.terms(Output.identity(lists.rowType()).subList(0, keys.size()));
        Plan join = new Join(
                "nestJoin",
                Join.Kind.LEFT,
                checked(left, leftKeys, spec.leftUnique()),
                lists,
                List.copyOf(leftKeys),
                groupKeys,
                null,
                both);
        Term matches = Choices.coalesce(List.of(Term.Column.of(both, both.size() - 1), Literals.of(List.of())));
        return Shapes.project(
                "nestJoin",
                join,
                Stream.concat(Output.identity(left.rowType()).stream(), Stream.of(Output.named(name, matches)))
                        .toList());
    }
}
