package dev.schemas.expr;

import java.time.LocalDateTime;

/** A date and time on a wall clock. */
public final class DateTimeExpr extends OrderedExpr<LocalDateTime, DateTimeExpr> {
    public DateTimeExpr(Node node) {
        super(node);
    }

    @Override
    DateTimeExpr wrap(Node node) {
        return new DateTimeExpr(node);
    }
}
