package dev.schemas.expr;

/** An expression and the field or name that it is to have. */
public record Named(Node node, Node target) implements Projection {}
