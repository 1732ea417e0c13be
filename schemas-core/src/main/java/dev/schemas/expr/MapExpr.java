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

    public IntegerExpr size() {
        return new IntegerExpr(Node.call(Op.SIZE, this));
    }

    public BoolExpr isEmpty() {
        return new BoolExpr(Node.call(Op.IS_EMPTY, this));
    }

    /** Gives the value of a key, or null. */
    public Col get(K key) {
        return get(new Col(memberOperand(key)));
    }

    public Col get(Expr key) {
        return new Col(Node.call(Op.GET, this, key));
    }

    public BoolExpr containsKey(K key) {
        return containsKey(new Col(memberOperand(key)));
    }

    public BoolExpr containsKey(Expr key) {
        return new BoolExpr(Node.call(Op.CONTAINS_KEY, this, key));
    }

    public ListExpr<K> keys() {
        return new ListExpr<>(Node.call(Op.KEYS, this));
    }

    public ListExpr<V> values() {
        return new ListExpr<>(Node.call(Op.VALUES, this));
    }

    /** Lists records of {@code key} and {@code value}. */
    public ListExpr<Object> entries() {
        return new ListExpr<>(Node.call(Op.ENTRIES, this));
    }
}
