package dev.schemas.expr;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map. */
public final class MapExpr<K, V> extends ValueExpr<Map<K, V>, MapExpr<K, V>> {
    public MapExpr(Node node) {
        super(node);
    }

    public MapExpr(Node node, @Nullable Literals literals) {
        super(node, literals);
    }

    @Override
    MapExpr<K, V> wrap(Node node) {
        return new MapExpr<>(node, literals);
    }
}
