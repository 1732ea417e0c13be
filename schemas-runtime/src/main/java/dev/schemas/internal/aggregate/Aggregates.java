package dev.schemas.internal.aggregate;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.function.SerializableSupplier;
import dev.schemas.function.UserAggregate;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Kernel;
import dev.schemas.internal.term.Term;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The rule of each aggregate: how its states are made, and the term that finishes them. */
public final class Aggregates {
    private static final Set<Op> OPS = EnumSet.range(Op.COUNT, Op.AGGREGATE);
    private static final int LEAST_MEAN_SCALE = 6;

    private final Term input;
    private final boolean mayBeEmpty;
    private final Function<Aggregator, Term> states;

    private Aggregates(Term input, boolean mayBeEmpty, Function<Aggregator, Term> states) {
        this.input = input;
        this.mayBeEmpty = mayBeEmpty;
        this.states = states;
    }

    public static boolean isAggregate(Node node) {
        return node instanceof Node.Call call && OPS.contains(call.op());
    }

    /**
     * Types an aggregate.
     *
     * @param input the values, which are null in the rows that are not taken
     * @param grouped whether each group has at least one row
     * @param states registers an aggregator with the step, and returns the term that reads its states
     */
    public static Term resolve(Node.Call call, Term input, boolean grouped, Function<Aggregator, Term> states) {
        return new Aggregates(input, !grouped || input.nullable(), states).resolve(call);
    }

    /** Lists the values of a term. */
    public static Term collect(Term input, Function<Aggregator, Term> states) {
        return new Aggregates(input, false, states).collect();
    }

    private Term resolve(Node.Call call) {
        Op op = call.op();
        Type type = input.type();
        return switch (op) {
            case COUNT -> finish(op, Scalar.INT64, false, state(input, Scalar.INT64, Counts::new), in -> in.get(0));
            case SUM, MEAN -> sumOrMean(op);
            case MIN, MAX -> extreme(op);
            case FIRST, LAST ->
                finish(
                        op,
                        type,
                        mayBeEmpty,
                        states.apply(
                                new Aggregator(input, type, Aggregator.Order.NEEDED, () -> new KeptValues(type, op))),
                        in -> in.get(0));
            case COLLECT -> collect();
            case COUNT_DISTINCT -> holding(op, input, Holding.Use.COUNT_DISTINCT, 0, Scalar.INT64);
            case MEDIAN -> quantile(op, 0.5);
            case QUANTILE -> quantile(op, Coercion.literal(call.arguments().get(1), Double.class));
            case VARIANCE, STANDARD_DEVIATION ->
                finish(
                        op,
                        Scalar.FLOAT64,
                        true,
                        state(doubles(op), WordStates.stateType(Moments.WIDTH), Moments::new),
                        in -> Moments.finish(in.get(0), op != Op.VARIANCE));
            default -> {
                Type result = Coercion.literal(call.arguments().get(1), Type.class);
                UserAggregate<?, ?, ?> aggregate =
                        Coercion.literal(call.arguments().get(2), UserAggregate.class);
                boolean sensitive = input.isSensitive()
                        || RowType.of(Field.required("value", type))
                                .anyField(field -> field.has(Trait.Sensitive.class));
                yield finish(
                        op,
                        result,
                        true,
                        state(input, Scalar.BINARY, () -> new UserStates<>(aggregate, type, sensitive)),
                        in -> new UserStates<>(aggregate, type, sensitive).finish(in.get(0), result, in.faults()));
            }
        };
    }

    private Term collect() {
        return holding(Op.COLLECT, input, Holding.Use.LIST, 0, new ListType(input.type(), false));
    }

    private Term holding(Op op, Term values, Holding.Use use, double fraction, Type result) {
        Holding holding = new Holding(values.type(), use, fraction);
        Aggregator.Order order = use == Holding.Use.LIST ? Aggregator.Order.KEPT : Aggregator.Order.IGNORED;
        return finish(
                op,
                result,
                mayBeEmpty && use == Holding.Use.QUANTILE,
                states.apply(new Aggregator(values, holding.stateType(), order, () -> new ValueLists(holding))),
                in -> holding.finish(in.get(0)));
    }

    private Term sumOrMean(Op op) {
        Type type = Coercion.require(input, Type::isNumeric, op, "a number").type();
        if (type.isFloating()) {
            return finish(
                    op,
                    Scalar.FLOAT64,
                    mayBeEmpty,
                    state(input, WordStates.stateType(DoubleSums.WIDTH), DoubleSums::new),
                    in -> DoubleSums.finish(in.get(0), op == Op.MEAN));
        }
        Term sums = state(input, WordStates.stateType(ExactSums.WIDTH), ExactSums::new);
        DecimalType digits = DecimalType.holding(type);
        if (op == Op.SUM) {
            Type result = type.isInteger() ? Scalar.INT64 : new DecimalType(DecimalType.MAX_PRECISION, digits.scale());
            return finish(op, result, mayBeEmpty, sums, in -> ExactSums.sums(in.get(0), result, in.faults()));
        }
        int scale = Math.max(LEAST_MEAN_SCALE, digits.scale());
        Type result = type.isInteger()
                ? Scalar.FLOAT64
                : Coercion.decimal(digits.precision() - digits.scale() + scale, scale);
        return finish(
                op, result, mayBeEmpty, sums, in -> ExactSums.means(in.get(0), digits.scale(), result, in.faults()));
    }

    private Term extreme(Op op) {
        Type type = Coercion.require(input, found -> found != Scalar.OFFSET_DATE_TIME, op, "an Instant; cast it")
                .type();
        Term sortable = Coercion.sortable(input);
        if (sortable.type().layout() == Layout.BYTES || sortable.type().layout() == Layout.WIDE_DECIMAL) {
            return finish(op, type, mayBeEmpty, state(input, type, () -> new KeptValues(type, op)), in -> in.get(0));
        }
        return finish(
                op,
                type,
                mayBeEmpty,
                state(sortable, WordStates.stateType(Extremes.WIDTH), () -> new Extremes(op == Op.MIN)),
                in -> {
                    Vector found = Extremes.finish(in.get(0), type.isFloating());
                    if (type instanceof EnumType choices) {
                        int[] ordinals = IntStream.range(0, in.size())
                                .map(row -> found.isNull(row)
                                        ? -1
                                        : (int) found.asLongs().get(row))
                                .toArray();
                        return Values.toVector(type, choices.symbols()).gather(ordinals, ordinals.length);
                    }
                    return found;
                });
    }

    private Term quantile(Op op, double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new ValidationException("a quantile is a fraction from 0 to 1, not " + fraction);
        }
        return holding(op, doubles(op), Holding.Use.QUANTILE, fraction, Scalar.FLOAT64);
    }

    private Term doubles(Op op) {
        return Coercion.cast(Coercion.require(input, Type::isNumeric, op, "a number"), Scalar.FLOAT64);
    }

    private Term state(Term values, Type stateType, SerializableSupplier<Accumulator> accumulators) {
        return states.apply(new Aggregator(values, stateType, Aggregator.Order.IGNORED, accumulators));
    }

    private static Term finish(Op op, Type type, boolean nullable, Term states, Kernel kernel) {
        return new Term.Apply(
                op.toString(),
                type,
                nullable,
                List.of(states),
                op == Op.SUM || op == Op.MEAN || op == Op.AGGREGATE,
                kernel);
    }
}
