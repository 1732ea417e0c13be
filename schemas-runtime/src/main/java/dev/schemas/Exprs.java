package dev.schemas;

import dev.schemas.expr.BoolExpr;
import dev.schemas.expr.Col;
import dev.schemas.expr.Condition;
import dev.schemas.expr.Expr;
import dev.schemas.expr.IntegerExpr;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.expr.Window;
import dev.schemas.internal.step.Joins;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The expressions that do not start from a typed field. Meant for a static import. */
public final class Exprs {
    private Exprs() {}

    /**
     * Names a field by its Java name or its column name. Dots lead into nested records and lists of them, or follow an
     * alias; {@code tags[]} is an element of the list {@code tags}.
     */
    public static Col col(String name) {
        return new Col(new Node.NameRef(name));
    }

    /** Makes an expression of a plain value, or of null. */
    public static Col value(@Nullable Object value) {
        return new Col(new Node.Literal(value));
    }

    /** Counts the rows of a group. */
    public static IntegerExpr count() {
        return new IntegerExpr(Node.call(Op.COUNT));
    }

    public static BoolExpr not(Condition condition) {
        return condition.not();
    }

    /** Gives the first of some expressions or values that is not null. */
    public static Col coalesce(Object first, Object... others) {
        return new Col(Node.call(
                Op.COALESCE,
                Stream.concat(Stream.of(first), Arrays.stream(others)).toArray()));
    }

    /** Begins a choice that gives {@code then}, an expression or a value, where the condition is true. */
    public static When when(Condition condition, @Nullable Object then) {
        return new When(List.of(condition.node(), Node.of(then)));
    }

    /** Returns the window of all rows, to be narrowed by its methods. */
    public static Window window() {
        return Window.ALL;
    }

    /** Returns the window of the rows that share these keys. */
    public static Window partitionBy(Expr... keys) {
        return Window.ALL.partitionBy(keys);
    }

    /** Numbers the rows from 1: those of the flow, or with {@code over} those of each partition. */
    public static IntegerExpr rowNumber() {
        return new IntegerExpr(Node.call(Op.ROW_NUMBER));
    }

    /** Ranks rows by a window's order: 1, 2, 2, 4. */
    public static IntegerExpr rank() {
        return new IntegerExpr(Node.call(Op.RANK));
    }

    /** Ranks rows by a window's order, with no gaps: 1, 2, 2, 3. */
    public static IntegerExpr denseRank() {
        return new IntegerExpr(Node.call(Op.DENSE_RANK));
    }

    /** Joins on a condition, with options to follow. */
    public static On on(Condition condition) {
        return new On(new Joins.Spec(condition.node(), List.of(), false, false, null, null));
    }

    /** Joins on columns that both sides have under these names. The result has each of them once. */
    public static On using(String name, String... more) {
        return new On(new Joins.Spec(
                null, Stream.concat(Stream.of(name), Arrays.stream(more)).toList(), false, false, null, null));
    }
}
