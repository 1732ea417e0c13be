package dev.schemas.expr;

import dev.schemas.function.UserAggregate;
import dev.schemas.type.JavaTypes;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every expression offers. */
public abstract non-sealed class Expr implements Projection, SortKey {
    private final Node node;
    final @Nullable Literals literals;

    Expr(Node node) {
        this(node, null);
    }

    Expr(Node node, @Nullable Literals literals) {
        this.node = node;
        this.literals = literals;
    }

    /** Returns the tree of an expression, or of a Java value that is compared with this one or assigned to it. */
    public final Node operand(@Nullable Object operand) {
        return literals == null || operand == null || operand instanceof Expr
                ? Node.of(operand)
                : new Node.Literal(literals.toLogical(operand));
    }

    @Override
    public final Node node() {
        return node;
    }

    public final BoolExpr isNull() {
        return test(Op.IS_NULL);
    }

    public final BoolExpr isNotNull() {
        return test(Op.IS_NOT_NULL);
    }

    /** Counts the rows of a group in which this is not null. */
    public final IntegerExpr count() {
        return new IntegerExpr(call(Op.COUNT));
    }

    /** Counts the rows of a group in which this is null. */
    public final IntegerExpr countNulls() {
        return new IntegerExpr(Node.call(Op.COUNT)).where(isNull());
    }

    /** Counts the different values of a group, apart from null. */
    public final IntegerExpr countDistinct() {
        return new IntegerExpr(call(Op.COUNT_DISTINCT));
    }

    /** Aggregates the values of a group in the user's own way. The result is optional. */
    public final <R> Col aggregate(Class<R> result, UserAggregate<?, ?, R> aggregate) {
        return new Col(Node.call(Op.AGGREGATE, this, JavaTypes.of(result), aggregate));
    }

    /** Converts to another type; text is parsed. A value that does not fit makes a bad row. */
    public final Col cast(Type type) {
        return new Col(Node.call(Op.CAST, this, type));
    }

    /** Names the class in which a function or a table's column hands over the values: an enum's, say, or {@code List}. */
    public final <V> Input<V> valuesAs(Class<V> javaClass) {
        return new ClassedInput<>(node, javaClass);
    }

    /** Names the result. */
    public final Named as(String name) {
        return new Named(node, new Node.NameRef(name));
    }

    /** Sorts from the least value up, with nulls last. */
    public final Ordering asc() {
        return new Ordering(node, false);
    }

    /** Sorts from the greatest value down, with nulls last. */
    public final Ordering desc() {
        return new Ordering(node, true);
    }

    /** Returns the tree of a Java value as an element of this list or a key of this map. */
    final Node memberOperand(Object value) {
        return literals == null || value instanceof Expr
                ? Node.of(value)
                : new Node.Literal(literals.memberToLogical(value));
    }

    /**
     * Applies an operation to this expression and to further expressions, or values of its own type. Any other
     * argument goes through {@link Node#call}, since the literals of an enum or a record would convert it.
     */
    final Node call(Op op, @Nullable Object... operands) {
        return new Node.Call(
                op,
                Stream.concat(Stream.of(node), Arrays.stream(operands).map(this::operand))
                        .toList());
    }

    final BoolExpr test(Op op, @Nullable Object... operands) {
        return new BoolExpr(call(op, operands));
    }

    @Override
    public final String toString() {
        return node.toString();
    }

    /** Spells the value as text formats do: plain numbers, and ISO dates. */
    public final TextExpr toText() {
        return new TextExpr(Node.call(Op.CAST, this, Scalar.TEXT));
    }

    /** Tests against plain values. */
    final BoolExpr among(Collection<?> values) {
        return test(Op.IN, values.toArray());
    }

    /** Lays out a translation as its keys, their results and perhaps what other values give. */
    final Node translation(Op op, Map<?, ?> map, Function<@Nullable Object, Node> result, List<Node> otherwise) {
        List<Node> arguments = new ArrayList<>(List.of(node));
        map.keySet().forEach(key -> arguments.add(operand(key)));
        map.values().forEach(value -> arguments.add(result.apply(value)));
        arguments.addAll(otherwise);
        return new Node.Call(op, arguments);
    }
}
