package dev.schemas.expr;

import java.time.Duration;

/** A length of time. */
public final class DurationExpr extends OrderedExpr<Duration, DurationExpr> {
    public DurationExpr(Node node) {
        super(node);
    }

    @Override
    DurationExpr wrap(Node node) {
        return new DurationExpr(node);
    }
}
