package dev.schemas.expr;

/** An expression and a direction. Nulls come last in both directions. */
public record Ordering(Node node, boolean descending) implements SortKey {
    /** Returns a key with its direction, which is ascending unless it says otherwise. */
    public static Ordering of(SortKey key) {
        return key instanceof Ordering ordering ? ordering : new Ordering(key.node(), false);
    }

    @Override
    public String toString() {
        return descending ? node + ".desc()" : node.toString();
    }
}
