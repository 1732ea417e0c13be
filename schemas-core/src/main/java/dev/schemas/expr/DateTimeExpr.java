package dev.schemas.expr;

import java.time.LocalDateTime;
import java.time.ZoneId;

/** A date and time on a wall clock. */
public final class DateTimeExpr extends ClockExpr<LocalDateTime, DateTimeExpr>
        implements DateParts, TimeParts, Input<LocalDateTime> {
    public DateTimeExpr(Node node) {
        super(node);
    }

    @Override
    DateTimeExpr wrap(Node node) {
        return new DateTimeExpr(node);
    }

    @Override
    public Class<LocalDateTime> valueClass() {
        return LocalDateTime.class;
    }

    /** Gives the instant at which a zone's clocks show this. Of two it is the earlier, and a skipped time moves on by the gap. */
    public InstantExpr toInstant(ZoneId zone) {
        return new InstantExpr(call(Op.TO_INSTANT, zone.getId()));
    }

    /** Does the same for a zone that each row names. */
    public InstantExpr toInstant(Expr zone) {
        return new InstantExpr(call(Op.TO_INSTANT, zone));
    }
}
