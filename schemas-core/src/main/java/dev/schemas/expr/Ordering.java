package dev.schemas.expr;

/** An expression and a direction. Nulls come last in both directions. */
public record Ordering(Node node, boolean descending) implements SortKey {}
