package dev.schemas.expr;

import java.time.OffsetDateTime;

/** A date and time with an offset. Two are equal only if their offsets are too. */
public final class OffsetDateTimeExpr extends ValueExpr<OffsetDateTime, OffsetDateTimeExpr> {
    public OffsetDateTimeExpr(Node node) {
        super(node);
    }

    @Override
    OffsetDateTimeExpr wrap(Node node) {
        return new OffsetDateTimeExpr(node);
    }
}
