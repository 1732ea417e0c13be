package dev.schemas.expr;

/** The functions that take any number as a double. They follow IEEE 754, so the root of a negative number is NaN. */
public sealed interface MathFunctions permits NumberExpr, Col {
    default DoubleExpr sqrt() {
        return new DoubleExpr(Node.call(Op.SQRT, this));
    }

    default DoubleExpr cbrt() {
        return new DoubleExpr(Node.call(Op.CBRT, this));
    }

    default DoubleExpr exp() {
        return new DoubleExpr(Node.call(Op.EXP, this));
    }

    /** Gives the natural logarithm. */
    default DoubleExpr ln() {
        return new DoubleExpr(Node.call(Op.LN, this));
    }

    default DoubleExpr log10() {
        return new DoubleExpr(Node.call(Op.LOG10, this));
    }

    /** Gives the sine of an angle in radians. */
    default DoubleExpr sin() {
        return new DoubleExpr(Node.call(Op.SIN, this));
    }

    default DoubleExpr cos() {
        return new DoubleExpr(Node.call(Op.COS, this));
    }

    default DoubleExpr tan() {
        return new DoubleExpr(Node.call(Op.TAN, this));
    }

    default DoubleExpr asin() {
        return new DoubleExpr(Node.call(Op.ASIN, this));
    }

    default DoubleExpr acos() {
        return new DoubleExpr(Node.call(Op.ACOS, this));
    }

    default DoubleExpr atan() {
        return new DoubleExpr(Node.call(Op.ATAN, this));
    }

    default DoubleExpr toRadians() {
        return new DoubleExpr(Node.call(Op.TO_RADIANS, this));
    }

    default DoubleExpr toDegrees() {
        return new DoubleExpr(Node.call(Op.TO_DEGREES, this));
    }

    default DoubleExpr pow(double exponent) {
        return new DoubleExpr(Node.call(Op.POW, this, exponent));
    }

    default DoubleExpr pow(Expr exponent) {
        return new DoubleExpr(Node.call(Op.POW, this, exponent));
    }

    /** Gives the angle of the point that has this as its y. */
    default DoubleExpr atan2(Expr x) {
        return new DoubleExpr(Node.call(Op.ATAN2, this, x));
    }

    default BoolExpr isNaN() {
        return new BoolExpr(Node.call(Op.IS_NAN, this));
    }

    default BoolExpr isFinite() {
        return new BoolExpr(Node.call(Op.IS_FINITE, this));
    }
}
