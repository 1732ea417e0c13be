package dev.schemas.expr;

import java.util.UUID;

/** A UUID. */
public final class UuidExpr extends ValueExpr<UUID, UuidExpr> implements Input<UUID> {
    public UuidExpr(Node node) {
        super(node);
    }

    @Override
    UuidExpr wrap(Node node) {
        return new UuidExpr(node);
    }

    @Override
    public Class<UUID> valueClass() {
        return UUID.class;
    }
}
