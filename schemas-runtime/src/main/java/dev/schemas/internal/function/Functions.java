package dev.schemas.internal.function;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Comparison;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.math.RoundingMode;
import java.util.function.Function;

/** The rule of each operation on single rows. */
final class Functions {
    private Functions() {}

    static Function<Invocation, Term> rule(Node.Call call) {
        return switch (call.op()) {
            case EQ, NE, LT, LE, GT, GE ->
                in -> Comparisons.compare(Comparison.valueOf(in.op().name()), in.term(0), in.term(1));
            case IS_NULL -> in -> Logic.isNull(in.term(0), true);
            case IS_NOT_NULL -> in -> Logic.isNull(in.term(0), false);
            case AND -> in -> Logic.and(in.term(0), in.term(1));
            case OR -> in -> Logic.or(in.term(0), in.term(1));
            case NOT -> in -> Logic.not(in.term(0));
            case ANY -> in -> Logic.quantify(in.eachElement(), true);
            case ALL -> in -> Logic.quantify(in.eachElement(), false);
            case TRANSFORM -> Invocation::eachElement;
            case REQUIRED -> in -> Choices.required(in.term(0));
            case COALESCE -> in -> Choices.coalesce(in.terms());
            case WHEN -> in -> Choices.when(in.terms());
            case PLUS, MINUS, TIMES, DIVIDED_BY -> in -> Arithmetic.apply(in.op(), in.term(0), in.term(1));
            case ROUND ->
                in -> Rounding.round(
                        in.term(0, Type::isNumeric, "a number"),
                        in.literal(1, Integer.class),
                        in.literal(2, RoundingMode.class));
            case TO_DOUBLE -> in -> Coercion.cast(in.term(0), Scalar.FLOAT64);
            case TO_DECIMAL ->
                in -> Coercion.cast(
                        in.term(0), new DecimalType(in.literal(1, Integer.class), in.literal(2, Integer.class)));
            case CAST -> in -> Coercion.cast(in.term(0), in.literal(1, Type.class));
            case EACH ->
                throw new ValidationException(
                        call + " has a meaning only inside any, all or transform on the same list");
            case COUNT,
                    SUM,
                    MEAN,
                    MIN,
                    MAX,
                    COUNT_DISTINCT,
                    MEDIAN,
                    QUANTILE,
                    VARIANCE,
                    STANDARD_DEVIATION,
                    FIRST,
                    LAST,
                    COLLECT,
                    AGGREGATE,
                    WHERE ->
                throw new ValidationException(
                        call + " is an aggregate: use it once in aggregate(...), or give it a window with over(...)");
            case OVER, ROW_NUMBER, RANK, DENSE_RANK, LAG, LEAD, FILL_FORWARD, FILL_BACKWARD ->
                throw new ValidationException(
                        call + " looks at other rows: compute it in a step of its own, with add(...)");
        };
    }
}
