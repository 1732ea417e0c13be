package dev.schemas.expr;

import java.util.Map;

/** A map. */
public final class MapExpr<K, V> extends ValueExpr<Map<K, V>, MapExpr<K, V>> {
    public MapExpr(Node node) {
        super(node);
    }

    @Override
    MapExpr<K, V> wrap(Node node) {
        return new MapExpr<>(node);
    }
}
