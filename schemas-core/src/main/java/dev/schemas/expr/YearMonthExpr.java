package dev.schemas.expr;

import java.time.YearMonth;

/** A month of a year. */
public final class YearMonthExpr extends OrderedExpr<YearMonth, YearMonthExpr> implements Input<YearMonth> {
    public YearMonthExpr(Node node) {
        super(node);
    }

    @Override
    YearMonthExpr wrap(Node node) {
        return new YearMonthExpr(node);
    }

    @Override
    public Class<YearMonth> valueClass() {
        return YearMonth.class;
    }

    public IntegerExpr year() {
        return new IntegerExpr(call(Op.YEAR));
    }

    /** Gives 1 to 4. */
    public IntegerExpr quarter() {
        return new IntegerExpr(call(Op.QUARTER));
    }

    /** Gives 1 to 12. */
    public IntegerExpr month() {
        return new IntegerExpr(call(Op.MONTH));
    }

    /** Gives the first day. */
    public DateExpr toDate() {
        return new DateExpr(call(Op.TO_DATE));
    }

    /** Gives the last day. */
    public DateExpr endOfMonth() {
        return new DateExpr(call(Op.END_OF_MONTH));
    }

    /** Spells the value by a {@link java.time.format.DateTimeFormatter} pattern, in English. */
    public TextExpr format(String pattern) {
        return new TextExpr(call(Op.FORMAT, pattern));
    }
}
