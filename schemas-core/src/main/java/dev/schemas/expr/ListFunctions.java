package dev.schemas.expr;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The functions of a list. Each is null where the list is. Positions count from 0, or from -1 at the end. In an
 * argument that is about one element, {@code each()} and the paths through the list mean that element.
 */
public sealed interface ListFunctions<E> permits ListExpr, Col {
    Node node();

    default IntegerExpr size() {
        return new IntegerExpr(Node.call(Op.SIZE, this));
    }

    default BoolExpr isEmpty() {
        return new BoolExpr(Node.call(Op.IS_EMPTY, this));
    }

    /** Gives the element at a position, or null if there is none. */
    default Col get(int index) {
        return new Col(Node.call(Op.GET, this, index));
    }

    default Col get(Expr index) {
        return new Col(Node.call(Op.GET, this, index));
    }

    /** Gives the first element, or null. */
    default Col head() {
        return get(0);
    }

    /** Gives the only element. A list of any other size makes a bad row. */
    default Col single() {
        return new Col(Node.call(Op.SINGLE, this));
    }

    default BoolExpr contains(Expr value) {
        return new BoolExpr(Node.call(Op.CONTAINS, this, value));
    }

    /** Gives the first position of a value, or -1. */
    default IntegerExpr indexOf(Expr value) {
        return new IntegerExpr(Node.call(Op.INDEX_OF, this, value));
    }

    /** Takes the elements from one position up to another. A position past an end stands for that end. */
    default ListExpr<E> slice(int from, int to) {
        return new ListExpr<>(Node.call(Op.SLICE, this, from, to));
    }

    default ListExpr<E> slice(Expr from, Expr to) {
        return new ListExpr<>(Node.call(Op.SLICE, this, from, to));
    }

    /** Keeps the elements of which a condition is true. */
    default ListExpr<E> filter(Condition condition) {
        return new ListExpr<>(Node.call(Op.FILTER, this, condition));
    }

    /** Keeps the first of each set of equal elements. */
    default ListExpr<E> distinct() {
        return new ListExpr<>(Node.call(Op.DISTINCT, this));
    }

    /** Sorts the elements, with nulls last. */
    default ListExpr<E> sort() {
        return sortBy(new Col(Node.call(Op.EACH, this)));
    }

    /** Sorts the elements stably by expressions of them, with nulls last. */
    default ListExpr<E> sortBy(SortKey... keys) {
        List<Boolean> descending =
                Arrays.stream(keys).map(key -> Ordering.of(key).descending()).toList();
        Stream<Node> first = Stream.of(node(), new Node.Literal(descending));
        return new ListExpr<>(new Node.Call(
                Op.SORT_BY,
                Stream.concat(first, Arrays.stream(keys).map(SortKey::node)).toList()));
    }

    default ListExpr<E> reversed() {
        return new ListExpr<>(Node.call(Op.REVERSED, this));
    }

    /** Gives this list's elements and then another's. */
    default ListExpr<E> appendAll(Expr list) {
        return new ListExpr<>(Node.call(Op.APPEND_ALL, this, list));
    }

    /** Makes one list of a list of lists. */
    default ListExpr<Object> flatten() {
        return new ListExpr<>(Node.call(Op.FLATTEN, this));
    }

    /** Spells the elements that are not null, with a separator between them. */
    default TextExpr join(String separator) {
        return new TextExpr(Node.call(Op.JOIN, this, separator));
    }

    /** Adds up the elements that are not null. As for a group, the result is null if there are none. */
    default Col listSum() {
        return new Col(Node.call(Op.LIST_SUM, this));
    }

    /** Averages the elements that are not null. */
    default Col listMean() {
        return new Col(Node.call(Op.LIST_MEAN, this));
    }

    /** Finds the least element that is not null. */
    default Col listMin() {
        return new Col(Node.call(Op.LIST_MIN, this));
    }

    /** Finds the greatest element that is not null. */
    default Col listMax() {
        return new Col(Node.call(Op.LIST_MAX, this));
    }

    /** Computes any expression of aggregates with the elements as the group: {@code lines.reduce(lines.price.sum())}. */
    default Col reduce(Expr aggregates) {
        return new Col(Node.call(Op.REDUCE, this, aggregates));
    }
}
