package dev.schemas.expr;

/** An expression with the class that a user named for its values. */
record ClassedInput<V>(Node node, Class<V> valueClass) implements Input<V> {}
