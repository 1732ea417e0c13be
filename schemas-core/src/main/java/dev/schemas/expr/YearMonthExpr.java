package dev.schemas.expr;

import java.time.YearMonth;

/** A month of a year. */
public final class YearMonthExpr extends OrderedExpr<YearMonth, YearMonthExpr> {
    public YearMonthExpr(Node node) {
        super(node);
    }

    @Override
    YearMonthExpr wrap(Node node) {
        return new YearMonthExpr(node);
    }
}
