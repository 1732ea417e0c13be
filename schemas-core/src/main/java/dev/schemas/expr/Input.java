package dev.schemas.expr;

import java.io.Serializable;

/**
 * An expression and the Java class in which code is handed its values. Text, numbers, dates and the like are inputs as
 * they are; any other expression becomes one with {@link Expr#valuesAs}.
 */
public interface Input<V> extends Serializable {
    Node node();

    Class<V> valueClass();
}
