package dev.schemas.expr;

import java.time.OffsetDateTime;

/** A date and time with an offset. Two are equal only if their offsets are too. */
public final class OffsetDateTimeExpr extends ValueExpr<OffsetDateTime, OffsetDateTimeExpr>
        implements DateParts, TimeParts, Input<OffsetDateTime> {
    public OffsetDateTimeExpr(Node node) {
        super(node);
    }

    @Override
    OffsetDateTimeExpr wrap(Node node) {
        return new OffsetDateTimeExpr(node);
    }

    @Override
    public Class<OffsetDateTime> valueClass() {
        return OffsetDateTime.class;
    }

    /** Gives the instant of a time with an offset. */
    public InstantExpr toInstant() {
        return new InstantExpr(call(Op.TO_INSTANT));
    }

    /** Spells the value by a {@link java.time.format.DateTimeFormatter} pattern, in English. */
    public TextExpr format(String pattern) {
        return new TextExpr(call(Op.FORMAT, pattern));
    }
}
