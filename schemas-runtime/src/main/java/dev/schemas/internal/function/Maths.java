package dev.schemas.internal.function;

import dev.schemas.expr.Op;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Term;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Layout;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.Decimals;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** Functions of numbers beyond the four operations. {@link StrictMath} gives the same digits on every machine. */
final class Maths {
    private interface Real extends DoubleUnaryOperator, Serializable {}

    private interface RealOfTwo extends DoubleBinaryOperator, Serializable {}

    private Maths() {}

    static Term ofDouble(Invocation call) {
        Real function = switch (call.op()) {
            case SQRT -> Math::sqrt;
            case CBRT -> StrictMath::cbrt;
            case EXP -> StrictMath::exp;
            case LN -> StrictMath::log;
            case LOG10 -> StrictMath::log10;
            case SIN -> StrictMath::sin;
            case COS -> StrictMath::cos;
            case TAN -> StrictMath::tan;
            case ASIN -> StrictMath::asin;
            case ACOS -> StrictMath::acos;
            case ATAN -> StrictMath::atan;
            case TO_RADIANS -> StrictMath::toRadians;
            default -> StrictMath::toDegrees;
        };
        return Operands.total(
                call.op(),
                Scalar.FLOAT64,
                List.of(real(call, 0)),
                in -> in.doubles(row -> function.applyAsDouble(in.real(0, row))));
    }

    static Term ofTwoDoubles(Invocation call) {
        RealOfTwo function = call.op() == Op.POW ? StrictMath::pow : StrictMath::atan2;
        return Operands.total(
                call.op(),
                Scalar.FLOAT64,
                List.of(real(call, 0), real(call, 1)),
                in -> in.doubles(row -> function.applyAsDouble(in.real(0, row), in.real(1, row))));
    }

    static Term testDouble(Invocation call) {
        boolean nan = call.op() == Op.IS_NAN;
        return Operands.total(
                call.op(),
                Scalar.BOOLEAN,
                List.of(real(call, 0)),
                in -> in.booleans(row -> nan ? Double.isNaN(in.real(0, row)) : Double.isFinite(in.real(0, row))));
    }

    private static Term real(Invocation call, int index) {
        return Coercion.cast(call.number(index), Scalar.FLOAT64);
    }

    /** Computes {@code abs} or {@code negate}. */
    static Term changeSign(Invocation call) {
        Term value = call.term(0, type -> type.isNumeric() || type == Scalar.DURATION, "a number or a duration");
        Type type = value.type();
        boolean abs = call.op() == Op.ABS;
        if (type.isFloating()) {
            return Operands.total(
                    call.op(),
                    type,
                    List.of(value),
                    in -> in.doubles(row -> abs ? Math.abs(in.real(0, row)) : -in.real(0, row)));
        }
        if (type instanceof DecimalType decimal && type.layout() == Layout.WIDE_DECIMAL) {
            return Operands.total(
                    call.op(),
                    type,
                    List.of(value),
                    in -> in.build(type, (row, out) -> {
                        BigDecimal number = in.decimal(decimal, 0, row);
                        Decimals.append(decimal, out, abs ? number.abs() : number.negate());
                    }));
        }
        return Operands.partial(
                call.op(),
                type.isInteger() ? Scalar.INT64 : type,
                List.of(value),
                in -> in.longs(row -> abs ? Math.absExact(in.number(0, row)) : Math.negateExact(in.number(0, row))));
    }

    static Term sign(Term value) {
        Type type = value.type();
        if (type.isFloating()) {
            return Operands.total(Op.SIGN, type, List.of(value), in -> in.doubles(row -> Math.signum(in.real(0, row))));
        }
        DecimalType digits = DecimalType.holding(type);
        boolean wide = type.layout() == Layout.WIDE_DECIMAL;
        Type result = type.isInteger() ? Scalar.INT32 : new DecimalType(1, 0);
        return Operands.total(
                Op.SIGN,
                result,
                List.of(value),
                in -> in.longs(row -> wide ? in.decimal(digits, 0, row).signum() : Long.signum(in.number(0, row))));
    }

    static Term remainder(Term left, Term right) {
        List<Term> both = Coercion.unify(Stream.of(left, right)
                .map(term -> term.type() == Scalar.FLOAT32 ? Coercion.cast(term, Scalar.FLOAT64) : term)
                .toList());
        Type type = both.get(0).type();
        if (type.isFloating()) {
            return Operands.total(Op.REMAINDER, type, both, in -> in.doubles(row -> in.real(0, row) % in.real(1, row)));
        }
        if (type instanceof DecimalType decimal && type.layout() == Layout.WIDE_DECIMAL) {
            return Operands.partial(
                    Op.REMAINDER,
                    type,
                    both,
                    in -> in.build(type, (row, out) -> {
                        BigDecimal divisor = in.decimal(decimal, 1, row);
                        if (divisor.signum() == 0) {
                            throw Arithmetic.divisionByZero();
                        }
                        Decimals.append(
                                decimal, out, in.decimal(decimal, 0, row).remainder(divisor));
                    }));
        }
        return Operands.partial(
                Op.REMAINDER,
                type.isInteger() ? Scalar.INT64 : type,
                both,
                in -> in.longs(row -> in.number(0, row) % divisor(in, row)));
    }

    /** Divides an integer or a duration by an integer, towards zero. */
    static Term quotient(Op op, Type type, Term left, Term right) {
        return Operands.partial(
                op,
                type,
                List.of(left, right),
                in -> in.longs(row -> divisor(in, row) == -1
                        ? Math.negateExact(in.number(0, row))
                        : in.number(0, row) / in.number(1, row)));
    }

    private static long divisor(Operands in, int row) {
        if (in.number(1, row) == 0) {
            throw Arithmetic.divisionByZero();
        }
        return in.number(1, row);
    }
}
