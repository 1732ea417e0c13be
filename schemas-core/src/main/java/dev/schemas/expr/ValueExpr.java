package dev.schemas.expr;

import dev.schemas.error.ValidationException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An expression whose family javac knows.
 *
 * @param <V> the Java class of the values that it can be compared with and set to
 * @param <S> its own class
 */
public abstract class ValueExpr<V, S extends ValueExpr<V, S>> extends Expr {
    ValueExpr(Node node) {
        super(node);
    }

    ValueExpr(Node node, @Nullable Literals literals) {
        super(node, literals);
    }

    abstract S wrap(Node node);

    /** Returns the same field at another path. A generated class of paths makes one of its own. */
    protected S at(Node path, @Nullable Literals literals) {
        return wrap(path);
    }

    /** Returns a field of a record's schema as a path through this field, which holds such records. */
    @SuppressWarnings("unchecked") // Each class makes its own kind.
    final <X extends ValueExpr<?, ?>> X inside(X field) {
        String name = ((Node.FieldRef) field.node()).path().get(0);
        return (X) field.at(((Node.FieldRef) node()).child(name), field.literals);
    }

    /** Is null if either side is, as in SQL; {@link #isNull} tests for null. */
    public final BoolExpr eq(V value) {
        return test(Op.EQ, value);
    }

    public final BoolExpr eq(ValueExpr<V, ?> other) {
        return test(Op.EQ, other);
    }

    public final BoolExpr eq(Col other) {
        return test(Op.EQ, other);
    }

    /** Is null if either side is, so a filter on it drops the rows in which this is null. */
    public final BoolExpr ne(V value) {
        return test(Op.NE, value);
    }

    public final BoolExpr ne(ValueExpr<V, ?> other) {
        return test(Op.NE, other);
    }

    public final BoolExpr ne(Col other) {
        return test(Op.NE, other);
    }

    /** Makes a row in which this is null a bad row, so that the result is never null. */
    public final S required() {
        return wrap(call(Op.REQUIRED));
    }

    /** Gives the result the name and type of a field. */
    public final Named as(ValueExpr<V, ?> field) {
        return new Named(node(), field.node());
    }

    /** Returns this field as it is in a flow that was given an alias. */
    public final S from(String alias) {
        if (node() instanceof Node.FieldRef field) {
            return wrap(new Node.FieldRef(alias, field.path(), field.declared()));
        }
        throw new ValidationException(this + " is not a field; call from(alias) on each field in it");
    }

    /** Finds the first value of a group that is not null. */
    public final S first() {
        return wrap(call(Op.FIRST));
    }

    /** Finds the last value of a group that is not null. */
    public final S last() {
        return wrap(call(Op.LAST));
    }

    /** Lists the values of a group that are not null, in the flow's order if it has one. */
    public final ListExpr<V> collect() {
        return new ListExpr<>(call(Op.COLLECT));
    }

    /** Makes the aggregates in this expression take only the rows for which a condition is true. */
    public final S where(Condition condition) {
        return wrap(call(Op.WHERE, condition));
    }

    /** Computes the aggregates and window functions in this expression for each row, over its window. */
    public final S over(Window window) {
        return wrap(Node.call(Op.OVER, this, window));
    }

    /** Gives the value of an earlier row, or null. */
    public final S lag(int rows) {
        return wrap(Node.call(Op.LAG, this, rows));
    }

    /** Gives the value of a later row, or null. */
    public final S lead(int rows) {
        return wrap(Node.call(Op.LEAD, this, rows));
    }

    /** Replaces a null by the nearest earlier value. */
    public final S fillForward() {
        return wrap(call(Op.FILL_FORWARD));
    }

    /** Replaces a null by the nearest later value. */
    public final S fillBackward() {
        return wrap(call(Op.FILL_BACKWARD));
    }

    /** Replaces a null. */
    public final S orElse(V value) {
        return wrap(call(Op.COALESCE, value));
    }

    public final S orElse(ValueExpr<V, ?> other) {
        return wrap(call(Op.COALESCE, other));
    }

    /** Gives {@code value} where a condition is true, and this elsewhere. */
    public final S replaceIf(Condition condition, V value) {
        return wrap(new Node.Call(Op.WHEN, List.of(condition.node(), operand(value), node())));
    }

    public final S replaceIf(Condition condition, ValueExpr<V, ?> other) {
        return wrap(Node.call(Op.WHEN, condition, other, this));
    }

    /** Gives null where a condition is true, and this elsewhere. */
    public final S nullIf(Condition condition) {
        return wrap(Node.call(Op.WHEN, condition, null, this));
    }

    /** Tells whether the value is one of these, which must not be null. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final BoolExpr in(V... values) {
        return among(Arrays.asList(values));
    }

    public final BoolExpr in(Collection<? extends V> values) {
        return among(values);
    }

    /** Replaces each value that is a key of the map, and keeps the others. */
    public final S translate(Map<? extends V, ? extends V> map) {
        return wrap(translation(Op.TRANSLATE, map, this::operand, List.of(node())));
    }

    /** Replaces each value by what the map has for it, or else by an expression, a value or null. Null stays null. */
    public final Col translate(Map<? extends V, ?> map, @Nullable Object otherwise) {
        return new Col(translation(Op.TRANSLATE, map, Node::of, List.of(Node.of(otherwise))));
    }

    /** Replaces each value by what the map has for it. A value that is not a key makes a bad row. Null stays null. */
    public final Col translateStrictly(Map<? extends V, ?> map) {
        return new Col(translation(Op.TRANSLATE_STRICTLY, map, Node::of, List.of()));
    }
}
