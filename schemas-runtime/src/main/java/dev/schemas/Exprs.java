package dev.schemas;

import dev.schemas.expr.BoolExpr;
import dev.schemas.expr.Col;
import dev.schemas.expr.Condition;
import dev.schemas.expr.DateExpr;
import dev.schemas.expr.Expr;
import dev.schemas.expr.IntegerExpr;
import dev.schemas.expr.ListExpr;
import dev.schemas.expr.MapExpr;
import dev.schemas.expr.Named;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.expr.Projection;
import dev.schemas.expr.TextExpr;
import dev.schemas.expr.Window;
import dev.schemas.internal.data.Shape;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.JavaTypes;
import dev.schemas.type.Type;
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

    /** Negates a condition. Null stays null. */
    public static BoolExpr not(Condition condition) {
        return condition.not();
    }

    /** Gives the first of some expressions or values that is not null. */
    public static Col coalesce(Object first, Object... others) {
        return new Col(call(Op.COALESCE, first, others));
    }

    /** Begins a choice that gives {@code then}, an expression or a value, where the condition is true. */
    public static When when(Condition condition, @Nullable Object then) {
        return new When(List.of(condition.node(), Node.of(then)));
    }

    /** Gives the least of some expressions or values, apart from those that are null. */
    public static Col least(Object first, Object... others) {
        return new Col(call(Op.LEAST, first, others));
    }

    /** Gives the greatest of some expressions or values, apart from those that are null. */
    public static Col greatest(Object first, Object... others) {
        return new Col(call(Op.GREATEST, first, others));
    }

    /** Puts expressions or values together as text, which is null if any is. {@code listOf(...).join("")} skips nulls. */
    public static TextExpr concat(Object first, Object... others) {
        return new TextExpr(call(Op.CONCAT, first, others));
    }

    /** Makes a date of integers or expressions. One that does not exist makes a bad row. */
    public static DateExpr dateOf(Object year, Object month, Object day) {
        return new DateExpr(Node.call(Op.DATE_OF, year, month, day));
    }

    /** Makes a list of expressions or values. */
    public static ListExpr<Object> listOf(Object first, Object... others) {
        return new ListExpr<>(call(Op.LIST_OF, first, others));
    }

    /** Makes a nested record of fields, and of expressions that {@code as} has named. */
    public static Col structOf(Projection first, Projection... others) {
        return new Col(members(Op.STRUCT_OF, first, others));
    }

    /** Makes a list of records from lists of one length, each of which gives a field. Other lengths make a bad row. */
    public static ListExpr<Object> zip(Projection first, Projection... others) {
        return new ListExpr<>(members(Op.ZIP, first, others));
    }

    /** Makes a map of two lists of one length. A key that is null or repeated makes a bad row. */
    public static MapExpr<Object, Object> mapOf(Expr keys, Expr values) {
        return new MapExpr<>(Node.call(Op.MAP_OF, keys, values));
    }

    /** Begins a function of the user's own: {@code returning(String.class).apply(name, text -> ...)}. */
    public static <R> Returning<R> returning(Class<R> result) {
        return new Returning<>(JavaTypes.of(result), null, false);
    }

    /** Begins a function whose results no class describes, such as decimals or lists. They are as in a {@link Row}. */
    public static Returning<Object> returning(Type result) {
        return new Returning<>(result, null, false);
    }

    /** Begins a function whose results are nested records. */
    public static <R> Returning<R> returning(RecordSchema<R> result) {
        return new Returning<>(result.rowType().ownedBy(null), Shape.of(result)::encode, false);
    }

    private static Node call(Op op, Object first, Object[] others) {
        return Node.call(
                op, Stream.concat(Stream.of(first), Arrays.stream(others)).toArray());
    }

    /** Follows each value with the name that it was given, or with null. */
    private static Node members(Op op, Projection first, Projection[] others) {
        return new Node.Call(
                op,
                Stream.concat(Stream.of(first), Arrays.stream(others))
                        .flatMap(member -> Stream.of(
                                member.node(),
                                new Node.Literal(member instanceof Named named ? nameOf(named.target()) : null)))
                        .toList());
    }

    private static String nameOf(Node target) {
        return target instanceof Node.FieldRef field && field.declared() != null
                ? field.declared().column()
                : target.toString();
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
        return On.of(condition.node(), List.of());
    }

    /** Joins on columns that both sides have under these names. The result has each of them once. */
    public static On using(String name, String... more) {
        return On.of(null, Stream.concat(Stream.of(name), Arrays.stream(more)).toList());
    }
}
