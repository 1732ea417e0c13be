package dev.schemas.expr;

import java.time.LocalDate;

/** A date. */
public final class DateExpr extends OrderedExpr<LocalDate, DateExpr> {
    public DateExpr(Node node) {
        super(node);
    }

    @Override
    DateExpr wrap(Node node) {
        return new DateExpr(node);
    }
}
