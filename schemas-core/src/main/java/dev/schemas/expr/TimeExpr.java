package dev.schemas.expr;

import java.time.LocalTime;

/** A time of day. */
public final class TimeExpr extends ClockExpr<LocalTime, TimeExpr> implements TimeParts, Input<LocalTime> {
    public TimeExpr(Node node) {
        super(node);
    }

    @Override
    TimeExpr wrap(Node node) {
        return new TimeExpr(node);
    }

    @Override
    public Class<LocalTime> valueClass() {
        return LocalTime.class;
    }
}
