package dev.schemas;

import dev.schemas.batch.Batch;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Col;
import dev.schemas.expr.Condition;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Node;
import dev.schemas.expr.Ordering;
import dev.schemas.expr.Projection;
import dev.schemas.expr.SortKey;
import dev.schemas.expr.ValueExpr;
import dev.schemas.file.FileSink;
import dev.schemas.file.FileSource;
import dev.schemas.file.Locations;
import dev.schemas.function.SerializableFunction;
import dev.schemas.function.SerializablePredicate;
import dev.schemas.internal.data.ObjectSource;
import dev.schemas.internal.data.Shape;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.job.DryRun;
import dev.schemas.internal.plan.Explanation;
import dev.schemas.internal.plan.Join;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Read;
import dev.schemas.internal.step.Assignments;
import dev.schemas.internal.step.Combinations;
import dev.schemas.internal.step.Conditions;
import dev.schemas.internal.step.Descriptions;
import dev.schemas.internal.step.Explosions;
import dev.schemas.internal.step.Groups;
import dev.schemas.internal.step.Joins;
import dev.schemas.internal.step.Orders;
import dev.schemas.internal.step.Records;
import dev.schemas.internal.step.Shapes;
import dev.schemas.internal.step.Splits;
import dev.schemas.internal.term.FieldPath;
import dev.schemas.internal.term.Lookup;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of type {@code T} and the steps that make them. A flow is lazy, immutable and reusable: each step is checked
 * against the fields before it as it is added, and nothing is read until a result is asked for. Steps that keep the
 * fields keep {@code T}; the others give {@link Row}s, and {@link #as} returns to a record.
 *
 * <p>A wrong step throws {@link ValidationException}. Lambdas in steps may run on several threads at once.
 */
public sealed class Flow<T> permits Table {
    private final Plan plan;
    private final Shape<T> shape;

    Flow(Plan plan, Shape<T> shape) {
        this.plan = plan;
        this.shape = shape;
    }

    // Ways in

    /** Reads a file, a folder or a glob, in the format that each file's extension names. */
    public static <T> Flow<T> read(String location, RecordSchema<T> schema) {
        return read(new FileSource(location, null), schema);
    }

    public static <T> Flow<T> read(Path path, RecordSchema<T> schema) {
        return read(Locations.of(path), schema);
    }

    /** Reads a source with its options, such as {@code Csv.file(location).trim()}, or a table. */
    public static <T> Flow<T> read(Source source, RecordSchema<T> schema) {
        return read(source, Shape.of(schema));
    }

    /** Reads by a schema that is known only at run time. */
    public static Flow<Row> read(Source source, RowType rowType) {
        return read(source, RowCodec.shape(rowType));
    }

    public static Flow<Row> read(String location, RowType rowType) {
        return read(new FileSource(location, null), rowType);
    }

    public static Flow<Row> read(Path path, RowType rowType) {
        return read(Locations.of(path), rowType);
    }

    /** Reads by the schema that the source itself has or suggests. It is looked at now. */
    public static Flow<Row> read(Source source) {
        DryRun.refuse(
                "a read with no schema needs its data, and a @Pipeline method is checked without any; give it a schema");
        return read(source, Failures.at(source.name(), source::discover));
    }

    public static Flow<Row> read(String location) {
        return read(new FileSource(location, null));
    }

    public static Flow<Row> read(Path path) {
        return read(Locations.of(path));
    }

    private static <T> Flow<T> read(Source source, Shape<T> shape) {
        return new Flow<>(Records.checked(new Read(source, shape.rowType()), shape), shape);
    }

    /** Reads records, anew each time that the flow runs. */
    public static <T> Flow<T> of(RecordSchema<T> schema, Iterable<? extends T> records) {
        return of(Shape.of(schema), records);
    }

    public static Flow<Row> of(RowType rowType, Iterable<Row> rows) {
        return of(RowCodec.shape(rowType), rows);
    }

    /** Makes a flow of one record, so that the same verbs apply to it; {@link #single} gives the result. */
    public static <T> Flow<T> ofOne(RecordSchema<T> schema, T record) {
        return of(schema, List.of(record));
    }

    private static <T> Flow<T> of(Shape<T> shape, Iterable<? extends T> objects) {
        return new Flow<>(Records.unique(new Read(new ObjectSource<>(shape, objects), shape.rowType())), shape);
    }

    /** Opens a writer that takes records one at a time. */
    public static <T> RecordWriter<T> writer(Sink sink, RecordSchema<T> schema) {
        return new RecordWriter<>(sink, Shape.of(schema));
    }

    public static <T> RecordWriter<T> writer(String location, RecordSchema<T> schema) {
        return writer(FileSink.of(location), schema);
    }

    public static <T> RecordWriter<T> writer(Path path, RecordSchema<T> schema) {
        return writer(Locations.of(path), schema);
    }

    // Fields

    /** Keeps these fields or computed values, in this order. A nested field becomes a field of the row. */
    public final Flow<Row> select(Projection... columns) {
        return rows("select", input -> Assignments.select(input, List.of(columns)));
    }

    public final Flow<Row> select(String... names) {
        return select(cols(names));
    }

    public final Flow<Row> select(Fields fields) {
        return rows("select", input -> Assignments.select(input, exprs(fields)));
    }

    /** Keeps these fields where they are, at any depth, and drops the others. */
    public final Flow<Row> retain(Fields fields) {
        return rows("retain", input -> Shapes.retain(input, paths(fields)));
    }

    public final Flow<Row> retain(Expr... fields) {
        return retain(Fields.of(fields));
    }

    public final Flow<Row> retain(String... names) {
        return retain(Fields.of(names));
    }

    /** Drops these fields, at any depth. */
    public final Flow<Row> remove(Fields fields) {
        return rows("remove", input -> Shapes.remove(input, paths(fields)));
    }

    public final Flow<Row> remove(Expr... fields) {
        return remove(Fields.of(fields));
    }

    public final Flow<Row> remove(String... names) {
        return remove(Fields.of(names));
    }

    /** Moves these fields to the front, in this order. */
    public final Flow<Row> reorder(Fields fields) {
        return rows("reorder", input -> Shapes.reorder(input, paths(fields)));
    }

    public final Flow<Row> reorder(Expr... fields) {
        return reorder(Fields.of(fields));
    }

    public final Flow<Row> reorder(String... names) {
        return reorder(Fields.of(names));
    }

    /** Gathers these fields into a nested record. */
    public final Flow<Row> nest(String name, Fields fields) {
        return rows("nest", input -> Shapes.nest(input, paths(fields), name));
    }

    public final Flow<Row> nest(String name, Expr... fields) {
        return nest(name, Fields.of(fields));
    }

    public final Flow<Row> nest(String name, String... names) {
        return nest(name, Fields.of(names));
    }

    /** Puts the fields of these nested records in their place. */
    public final Flow<Row> unnest(Fields fields) {
        return rows("unnest", input -> Shapes.unnest(input, paths(fields)));
    }

    public final Flow<Row> unnest(Expr... fields) {
        return unnest(Fields.of(fields));
    }

    public final Flow<Row> unnest(String... names) {
        return unnest(Fields.of(names));
    }

    /** Gives a field, at any depth, another column name. */
    public final Flow<Row> rename(Expr field, String name) {
        return rename(Fields.of(field), old -> name);
    }

    public final Flow<Row> rename(String field, String name) {
        return rename(Exprs.col(field), name);
    }

    /** Renames fields by a function of their column names. */
    public final Flow<Row> rename(Fields fields, UnaryOperator<String> naming) {
        return rows("rename", input -> Shapes.rename(input, paths(fields), naming));
    }

    /** Takes all nested records apart, and joins the names on the way with a separator. Lists stay as they are. */
    public final Flow<Row> flatten(String separator) {
        return rows("flatten", input -> Shapes.flatten(input, separator));
    }

    /** Nests the fields whose names hold a separator: {@code a_b} and {@code a_c} become {@code a.b} and {@code a.c}. */
    public final Flow<Row> renest(String separator) {
        return rows("renest", input -> Shapes.renest(input, separator));
    }

    /** Names this flow for a self-join: its fields are then {@code col("alias.id")} or {@code ORDER.id.from("alias")}. */
    public final Flow<T> alias(String alias) {
        return same("alias", input -> Shapes.alias(input, alias));
    }

    /** Fills each field of a record from its own column, or else from the only column of its name, and drops the rest. */
    public final <R> Flow<R> as(RecordSchema<R> schema) {
        return as(Shape.of(schema));
    }

    public final Flow<Row> as(RowType rowType) {
        return as(RowCodec.shape(rowType));
    }

    private <R> Flow<R> as(Shape<R> target) {
        return new Flow<>(
                validated("as", () -> Records.checked(Assignments.as(plan, target.rowType()), target)), target);
    }

    // Values

    /** Gives a field new values of its own type. On a path through a list it acts on each element. */
    public final <V> Flow<T> set(ValueExpr<V, ?> field, ValueExpr<V, ?> value) {
        return assign(field, value.node());
    }

    public final Flow<T> set(ValueExpr<?, ?> field, Col value) {
        return assign(field, value.node());
    }

    public final <V> Flow<T> set(ValueExpr<V, ?> field, V value) {
        return assign(field, field.operand(value));
    }

    private Flow<T> assign(Expr field, Node value) {
        return same(
                "set",
                input -> shape.isDeclared()
                        ? Records.constructed(Assignments.set(input, shape.rowType(), field.node(), value), shape)
                        : Assignments.set(input, null, field.node(), value));
    }

    /** Gives a field new values of any type. */
    public final Flow<Row> set(String name, Expr value) {
        return set(Exprs.col(name), value);
    }

    public final Flow<Row> set(Col field, Expr value) {
        return set(Fields.of(field), old -> value);
    }

    /** Gives each of some fields new values of any type, by an expression of its old ones. */
    public final Flow<Row> set(Fields fields, Function<Col, ? extends Expr> value) {
        return rows(
                "set",
                input -> Assignments.change(
                        "set",
                        input,
                        paths(fields),
                        old -> value.apply(new Col(old)).node()));
    }

    /** Adds a field. A name that leads into a nested record, such as {@code lines.total}, adds it there. */
    public final Flow<Row> add(String name, Expr value) {
        return add(Exprs.col(name), value);
    }

    /** Adds a field with the name and type of a typed one. */
    public final Flow<Row> add(Expr field, Expr value) {
        return rows("add", input -> Assignments.add(input, field.node(), value.node()));
    }

    /** Adds a field that is computed from others, and drops those. It may take the name of one of them. */
    public final Flow<Row> fuse(Fields fields, String name, Expr value) {
        return rows("fuse", input -> Assignments.fuse(input, paths(fields), name, value.node()));
    }

    /** Puts the parts of a text in its place, under these names. Any other number of parts makes a bad row. */
    public final Flow<Row> split(Expr field, String separator, String... names) {
        return rows(
                "split", input -> Splits.split(input, paths(Fields.of(field)).get(0), separator, List.of(names)));
    }

    public final Flow<Row> split(String field, String separator, String... names) {
        return split(Exprs.col(field), separator, names);
    }

    /** Converts fields to a type; text is parsed. A value that does not fit makes a bad row. */
    public final Flow<Row> cast(Fields fields, Type type) {
        return rows(
                "cast",
                input -> Assignments.change(
                        "cast",
                        input,
                        paths(fields),
                        old -> new Col(old).cast(type).node()));
    }

    /** Lets fields be null. */
    public final Flow<Row> makeOptional(Fields fields) {
        return rows("makeOptional", input -> Assignments.setNullable(input, paths(fields), true));
    }

    public final Flow<Row> makeOptional(Expr... fields) {
        return makeOptional(Fields.of(fields));
    }

    public final Flow<Row> makeOptional(String... names) {
        return makeOptional(Fields.of(names));
    }

    /** Makes fields required; a null in one makes a bad row. */
    public final Flow<Row> makeRequired(Fields fields) {
        return rows("makeRequired", input -> Assignments.setNullable(input, paths(fields), false));
    }

    public final Flow<Row> makeRequired(Expr... fields) {
        return makeRequired(Fields.of(fields));
    }

    public final Flow<Row> makeRequired(String... names) {
        return makeRequired(Fields.of(names));
    }

    /** Runs steps on each nested list of records as if it were a flow of its own, and puts the result in its place. */
    public final Flow<Row> within(Expr list, Function<Flow<Row>, ? extends Flow<?>> steps) {
        return rows(
                "within",
                input -> Assignments.within(
                        input,
                        list.node(),
                        elements -> steps.apply(new Flow<>(elements, RowCodec.shape(elements.rowType())))
                                .plan()));
    }

    // Lambdas

    /** Keeps the rows that pass a test. What it throws makes a bad row. Unlike a condition, it needs every column. */
    public final Flow<T> filter(SerializablePredicate<? super T> test) {
        return same("filter", input -> Records.filter(input, shape, test));
    }

    /** Gives one record for each row. What the function throws makes a bad row. */
    public final <R> Flow<R> map(RecordSchema<R> schema, SerializableFunction<? super T, ? extends R> function) {
        Shape<R> target = Shape.of(schema);
        return new Flow<>(Records.map(plan, shape, target, function), target);
    }

    /** Gives any number of records for each row. */
    public final <R> Flow<R> flatMap(
            RecordSchema<R> schema, SerializableFunction<? super T, ? extends Iterable<? extends R>> function) {
        Shape<R> target = Shape.of(schema);
        return new Flow<>(Records.flatMap(plan, shape, target, function), target);
    }

    /** Gives any number of records for each batch of a few thousand rows. What the function throws fails the job. */
    public final <R> Flow<R> mapBatches(
            RecordSchema<R> schema, SerializableFunction<? super List<T>, ? extends List<? extends R>> function) {
        Shape<R> target = Shape.of(schema);
        return new Flow<>(Records.mapBatches(plan, shape, target, function), target);
    }

    /** Gives any number of batches of vectors for each. What the function throws fails the job. */
    public final Flow<Row> mapVectors(
            RowType result, SerializableFunction<? super Batch, ? extends Iterable<Batch>> function) {
        return rows("mapVectors", input -> Records.mapVectors(input, result, function));
    }

    // Rows

    /** Keeps the rows for which a condition is true. A field that it compares, or tests with isNotNull, becomes required. */
    public final Flow<T> filter(Condition condition) {
        return same("filter", input -> Conditions.filter(input, condition.node()));
    }

    /** Makes a bad row of each for which a condition is false. As in SQL, null passes. */
    public final Flow<T> check(String name, Condition condition) {
        return same("check", input -> Conditions.check(input, name, condition.node()));
    }

    /** Sorts stably, with nulls last. */
    public final Flow<T> sortBy(SortKey... keys) {
        return same(
                "sortBy",
                input ->
                        Orders.sort(input, Arrays.stream(keys).map(Ordering::of).toList()));
    }

    public final Flow<T> sortBy(String... names) {
        return sortBy(cols(names));
    }

    /** Keeps the first rows, and stops reading after them. */
    public final Flow<T> limit(long rows) {
        return same("limit", input -> Orders.slice("limit", input, 0, rows));
    }

    /** Is another name for {@link #limit}. */
    public final Flow<T> head(long rows) {
        return limit(rows);
    }

    /** Keeps the last rows. The flow must have an order. */
    public final Flow<T> tail(long rows) {
        return same("tail", input -> Orders.tail(input, rows));
    }

    /** Keeps the rows from index {@code from}, counted from 0, up to {@code to}. */
    public final Flow<T> slice(long from, long to) {
        return same("slice", input -> Orders.slice("slice", input, from, to));
    }

    /** Gives the rows at these indexes, in this order. An index past the last row gives none. */
    public final Flow<T> pick(long... indexes) {
        return same("pick", input -> Orders.pick(input, indexes.clone()));
    }

    /** Keeps each row with a probability. On an ordered flow the same seed keeps the same rows. */
    public final Flow<T> sample(double fraction, long seed) {
        return same("sample", input -> Orders.sample(input, fraction, seed));
    }

    /** Keeps one of each set of equal rows, in no promised order. */
    public final Flow<T> distinct() {
        return same("distinct", Groups::distinct);
    }

    /** Keeps the first row of each key. For the last, use {@code groupBy(keys).tail(1)}. */
    public final Flow<T> distinct(Expr... keys) {
        return same(
                "distinct",
                input -> Orders.endsOfGroups(
                        input, Arrays.stream(keys).map(Expr::node).toList(), 1, true));
    }

    public final Flow<T> distinct(String... names) {
        return distinct(cols(names));
    }

    /** Gives a row for each element of a list, or entry of a map, with it in the list's place. */
    public final Flow<Row> explode(Expr list) {
        return explode(list, false, null);
    }

    public final Flow<Row> explode(String list) {
        return explode(Exprs.col(list));
    }

    /**
     * Explodes a list.
     *
     * @param keepEmpty whether a row whose list is empty or null stays, with null for the element
     * @param position the name of a field for each element's position from 0, or null for none
     */
    public final Flow<Row> explode(Expr list, boolean keepEmpty, @Nullable String position) {
        return rows(
                "explode",
                input -> Explosions.explode(input, paths(Fields.of(list)).get(0), keepEmpty, position));
    }

    /** Gives a row for each of some fields: the other fields, then its name and its value. */
    public final Flow<Row> unpivot(Fields fields, String name, String value) {
        return rows("unpivot", input -> Explosions.unpivot(input, paths(fields), name, value));
    }

    /** Gives a row for each cell that is not null: {@code row} from 1, {@code column} and {@code value}, as text if types differ. */
    public final Flow<Row> stack() {
        String number = "row of the stack";
        Flow<?> cells = Explosions.haveCommonType(rowType()) ? this : cast(Fields.all(), Scalar.TEXT);
        return cells.add(number, Exprs.rowNumber())
                .unpivot(Fields.allBut(number), "column", "value")
                .filter(Exprs.col("value").isNotNull())
                .rename(number, "row");
    }

    // Groups

    /** Groups the rows by fields or computed values. Null keys form a group. */
    public final Grouping<T> groupBy(Projection... keys) {
        return new Grouping<>(this, List.of(keys));
    }

    public final Grouping<T> groupBy(String... names) {
        return groupBy(cols(names));
    }

    public final Grouping<T> groupBy(Fields fields) {
        return new Grouping<>(this, validated("groupBy", () -> exprs(fields)));
    }

    /** Gives one row of aggregates over the whole flow, even if it is empty. */
    public final Flow<Row> aggregate(Projection... aggregates) {
        return new Grouping<>(this, List.of()).aggregate(aggregates);
    }

    /** Gives each distinct key and the {@code count} of its rows. */
    public final Flow<Row> countBy(Projection... keys) {
        return groupBy(keys).aggregate(Exprs.count());
    }

    public final Flow<Row> countBy(String... names) {
        return countBy(cols(names));
    }

    /** Gives a row for each field: its type, counts, least and greatest value, mean and standard deviation. */
    public final Flow<Row> describe() {
        return rows("describe", Descriptions::describe);
    }

    // Two flows

    /**
     * Pairs each row with each matching row of {@code other}, in no promised order. Null keys never match. {@code
     * other} is the side that is held, or spilled, so it should be the smaller.
     */
    public final Flow<Row> join(Flow<?> other, Condition condition) {
        return join(other, Exprs.on(condition));
    }

    public final Flow<Row> join(Flow<?> other, On on) {
        return rows("join", joining("join", Join.Kind.INNER, other, on));
    }

    /** Joins, and keeps each row of this flow that has no match; the other's fields become optional. */
    public final Flow<Row> leftJoin(Flow<?> other, Condition condition) {
        return leftJoin(other, Exprs.on(condition));
    }

    public final Flow<Row> leftJoin(Flow<?> other, On on) {
        return rows("leftJoin", joining("leftJoin", Join.Kind.LEFT, other, on));
    }

    /** Joins, and keeps each row of the other flow that has no match; this one's fields become optional. */
    public final Flow<Row> rightJoin(Flow<?> other, Condition condition) {
        return rightJoin(other, Exprs.on(condition));
    }

    public final Flow<Row> rightJoin(Flow<?> other, On on) {
        return rows("rightJoin", joining("rightJoin", Join.Kind.RIGHT, other, on));
    }

    /** Joins, and keeps the rows of both flows that have no match. */
    public final Flow<Row> fullJoin(Flow<?> other, Condition condition) {
        return fullJoin(other, Exprs.on(condition));
    }

    public final Flow<Row> fullJoin(Flow<?> other, On on) {
        return rows("fullJoin", joining("fullJoin", Join.Kind.FULL, other, on));
    }

    /** Keeps the rows that have a match in {@code other}. */
    public final Flow<T> semiJoin(Flow<?> other, Condition condition) {
        return semiJoin(other, Exprs.on(condition));
    }

    public final Flow<T> semiJoin(Flow<?> other, On on) {
        return same("semiJoin", joining("semiJoin", Join.Kind.SEMI, other, on));
    }

    /** Keeps the rows that have no match in {@code other}. */
    public final Flow<T> antiJoin(Flow<?> other, Condition condition) {
        return antiJoin(other, Exprs.on(condition));
    }

    public final Flow<T> antiJoin(Flow<?> other, On on) {
        return same("antiJoin", joining("antiJoin", Join.Kind.ANTI, other, on));
    }

    /** Pairs each row with every row of {@code other}. */
    public final Flow<Row> crossJoin(Flow<?> other) {
        return rows("crossJoin", joining("crossJoin", Join.Kind.INNER, other, On.of(null, List.of())));
    }

    /** Adds to each row the list, perhaps empty, of its matches in {@code other}. */
    public final Flow<Row> nestJoin(Flow<?> other, On on, String name) {
        return rows("nestJoin", input -> new Joins(input, other.plan, on.spec()).nest(name));
    }

    /** Gives this flow's rows and then the other's. Fields match by name, and one that a side lacks is null there. */
    public final Flow<T> union(Flow<T> other) {
        return same(
                "union",
                input -> shape.isDeclared()
                        ? Records.unique(Combinations.union(input, other.plan), shape.rowType())
                        : Combinations.union(input, other.plan));
    }

    /** Does what {@link #union} does, for flows of different records. */
    public final Flow<Row> unionByName(Flow<?> other) {
        return rows("union", input -> Combinations.union(input, other.plan));
    }

    /** Puts each row beside the other flow's row of the same index. Both must have as many. */
    public final Flow<Row> zip(Flow<?> other) {
        return rows("zip", input -> Combinations.zip(input, other.plan));
    }

    // Ways out

    /** Writes a file in the format that its extension names. It is replaced in one rename. */
    public final Report write(String location) {
        // Looking for the format first could blame a module that is only missing from the compiler's class path.
        DryRun.refuseRun();
        return write(FileSink.of(location));
    }

    public final Report write(Path path) {
        return write(Locations.of(path));
    }

    /** Runs the flow into a sink, and fails at the first bad row. A {@link Job} has other settings. */
    public final Report write(Sink sink) {
        return Job.create().write(this, sink).run();
    }

    /** Runs the flow, and returns its rows in a new list. */
    public final List<T> toList() {
        return Job.create().toList(this);
    }

    /** Hands over the rows in order, on this thread. */
    public final void forEach(Consumer<? super T> action) {
        Job.create().forEach(this, action);
    }

    /** Gives the rows in order, as they are asked for. Close a stream that is not read to its end. */
    public final Stream<T> stream() {
        return Job.create().stream(this);
    }

    /** Runs the flow, and counts its rows. */
    public final long count() {
        return Job.create().count(this);
    }

    /** Holds the rows in memory. */
    public final Table<T> collect() {
        return Job.create().collect(this);
    }

    /**
     * Returns the only row.
     *
     * @throws DataException if there is none, or more than one
     */
    public final T single() {
        List<T> found = limit(2).toList();
        if (found.size() != 1) {
            throw new DataException("single: the flow has " + (found.isEmpty() ? "no row" : "more than one row"));
        }
        return found.get(0);
    }

    /** Returns the fields as they are after the last step. */
    public final RowType rowType() {
        return plan.rowType();
    }

    /** Shows each step with its fields, and what the optimizer prunes and pushes down. Nothing is read. */
    public final String explain() {
        return Explanation.of(plan);
    }

    @Override
    public String toString() {
        return "Flow " + rowType();
    }

    final Plan plan() {
        return plan;
    }

    final Shape<T> shape() {
        return shape;
    }

    /** Adds a step after which the rows are the same kind of object. */
    @SuppressWarnings("unchecked") // A shape that is not declared is that of Row.
    final Flow<T> same(String step, UnaryOperator<Plan> rule) {
        return shape.isDeclared()
                ? new Flow<>(validated(step, () -> rule.apply(plan)), shape)
                : (Flow<T>) rows(step, rule);
    }

    final Flow<Row> rows(String step, UnaryOperator<Plan> rule) {
        Plan next = validated(step, () -> rule.apply(plan));
        return new Flow<>(next, RowCodec.shape(next.rowType()));
    }

    /** Applies a step's rule, and names the step on each line of its complaint. */
    static <R> R validated(String step, Supplier<R> rule) {
        try {
            return rule.get();
        } catch (ValidationException e) {
            ValidationException named = new ValidationException(
                    String.valueOf(e.getMessage())
                            .lines()
                            .map(line -> step + ": " + line)
                            .collect(Collectors.joining("\n")),
                    e.getCause());
            named.setStackTrace(e.getStackTrace());
            throw named;
        }
    }

    private static UnaryOperator<Plan> joining(String step, Join.Kind kind, Flow<?> other, On on) {
        return input -> new Joins(input, other.plan, on.spec()).join(step, kind);
    }

    private List<FieldPath> paths(Fields fields) {
        return fields.resolve(rowType());
    }

    private List<Projection> exprs(Fields fields) {
        return paths(fields).stream()
                .<Projection>map(path -> new Col(Lookup.nodeOf(rowType(), path)))
                .toList();
    }

    private static Expr[] cols(String[] names) {
        return Arrays.stream(names).map(Exprs::col).toArray(Expr[]::new);
    }
}
