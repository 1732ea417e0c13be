package dev.schemas.expr;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.TemporalUnit;

/** A point in time. */
public final class InstantExpr extends ClockExpr<Instant, InstantExpr> implements Input<Instant> {
    public InstantExpr(Node node) {
        super(node);
    }

    @Override
    InstantExpr wrap(Node node) {
        return new InstantExpr(node);
    }

    @Override
    public Class<Instant> valueClass() {
        return Instant.class;
    }

    /** Gives what a zone's clocks show at this instant. */
    public DateTimeExpr atZone(ZoneId zone) {
        return new DateTimeExpr(call(Op.AT_ZONE, zone.getId()));
    }

    /** Does the same for a zone that each row names. */
    public DateTimeExpr atZone(Expr zone) {
        return new DateTimeExpr(call(Op.AT_ZONE, zone));
    }

    /** Counts the units since 1970, rounding down. */
    public IntegerExpr toEpoch(TemporalUnit unit) {
        return new IntegerExpr(call(Op.TO_EPOCH, unit));
    }
}
