package dev.schemas.expr;

import java.time.Instant;

/** A point in time. */
public final class InstantExpr extends OrderedExpr<Instant, InstantExpr> {
    public InstantExpr(Node node) {
        super(node);
    }

    @Override
    InstantExpr wrap(Node node) {
        return new InstantExpr(node);
    }
}
