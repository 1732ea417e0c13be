package dev.schemas.expr;

import dev.schemas.type.Scalar;

/** A String or char. Text is ordered by code point. */
public final class TextExpr extends OrderedExpr<String, TextExpr> implements TextFunctions, Input<String> {
    public TextExpr(Node node) {
        super(node);
    }

    @Override
    TextExpr wrap(Node node) {
        return new TextExpr(node);
    }

    @Override
    public Class<String> valueClass() {
        return String.class;
    }

    public BoolExpr isEmpty() {
        return new BoolExpr(call(Op.IS_EMPTY));
    }

    public BoolExpr contains(String part) {
        return new BoolExpr(call(Op.CONTAINS, part));
    }

    public BoolExpr contains(Expr part) {
        return new BoolExpr(call(Op.CONTAINS, part));
    }

    /** Gives the first position of a text, or -1. */
    public IntegerExpr indexOf(String part) {
        return new IntegerExpr(call(Op.INDEX_OF, part));
    }

    public IntegerExpr indexOf(Expr part) {
        return new IntegerExpr(call(Op.INDEX_OF, part));
    }

    /** Reads a plain whole number. Other text makes a bad row. */
    public IntegerExpr toLong() {
        return new IntegerExpr(call(Op.CAST, Scalar.INT64));
    }

    /** Reads a plain number. Other text makes a bad row. */
    public DoubleExpr toDouble() {
        return new DoubleExpr(call(Op.TO_DOUBLE));
    }

    /** Reads a plain number. Other text, or one with more digits, makes a bad row. */
    public DecimalExpr toDecimal(int precision, int scale) {
        return new DecimalExpr(call(Op.TO_DECIMAL, precision, scale));
    }
}
