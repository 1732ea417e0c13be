package dev.schemas.expr;

import java.time.LocalTime;

/** A time of day. */
public final class TimeExpr extends OrderedExpr<LocalTime, TimeExpr> {
    public TimeExpr(Node node) {
        super(node);
    }

    @Override
    TimeExpr wrap(Node node) {
        return new TimeExpr(node);
    }
}
