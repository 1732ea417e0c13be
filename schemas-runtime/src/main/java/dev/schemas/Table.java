package dev.schemas;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.FieldBinder;
import dev.schemas.bind.Leniency;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Input;
import dev.schemas.internal.data.BatchSource;
import dev.schemas.internal.data.Shape;
import dev.schemas.internal.function.Resolver;
import dev.schemas.internal.plan.Read;
import dev.schemas.internal.term.Frame;
import dev.schemas.internal.term.JavaValues;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A flow whose rows are held in memory, in a fixed order. Steps on it give lazy flows again. */
public final class Table<T> extends Flow<T> implements Iterable<T> {
    private final List<Batch> batches;
    private final int[] starts;

    Table(RowType rowType, List<Batch> batches, Shape<T> shape) {
        super(new Read(new BatchSource(rowType, batches), rowType), shape);
        this.batches = batches;
        this.starts = new int[batches.size() + 1];
        for (int i = 0; i < batches.size(); i++) {
            starts[i + 1] = Math.addExact(starts[i], batches.get(i).size());
        }
    }

    /** Copies records into a table. */
    public static <T> Table<T> of(RecordSchema<T> schema, Iterable<? extends T> records) {
        return Flow.of(schema, records).collect();
    }

    public static Table<Row> of(RowType rowType, Iterable<Row> rows) {
        return Flow.of(rowType, rows).collect();
    }

    /** Begins a table that is given row by row. Each column takes the narrowest type that holds its values. */
    public static TableBuilder header(String... names) {
        return new TableBuilder(List.of(names), null);
    }

    /** Begins a table of these fields that is given row by row. */
    public static TableBuilder header(RowType rowType) {
        return new TableBuilder(rowType.columns(), rowType);
    }

    /** Makes a table of one column, whose type is the narrowest that holds the values; {@code with} adds more. */
    public static Table<Row> ofColumn(String name, List<? extends @Nullable Object> values) {
        return ofColumn(TableBuilder.infer(name, values), values);
    }

    public static Table<Row> ofColumn(Field field, List<? extends @Nullable Object> values) {
        return blank(values.size()).with(field, values);
    }

    public static Table<Row> ofColumn(String name, long[] values) {
        return blank(values.length).with(name, values);
    }

    public static Table<Row> ofColumn(String name, double[] values) {
        return blank(values.length).with(name, values);
    }

    /** Returns rows that have no columns yet. */
    static Table<Row> blank(int size) {
        List<Batch> batches = LongStream.iterate(0, from -> from < size, from -> from + Batch.TARGET_ROWS)
                .mapToObj(from -> new Batch(
                        (int) Math.min(Batch.TARGET_ROWS, size - from),
                        List.of(),
                        Origins.rows("the given values", from + 1)))
                .toList();
        return new Table<>(RowType.of(), batches, RowCodec.shape(RowType.of()));
    }

    /** Returns this table with one more column, which has a value or null for each row. */
    public Table<Row> with(String name, List<? extends @Nullable Object> values) {
        return with(TableBuilder.infer(name, values), values);
    }

    public Table<Row> with(Field field, List<? extends @Nullable Object> values) {
        @Nullable Object[] array = values.toArray();
        FieldBinder binder = FieldBinder.of(field.type(), true, field.withNullable(true), Leniency.READ, field.label());
        return with(
                field,
                array.length,
                (from, to, faults) -> binder.apply(
                        RowCodec.column(field, to - from, row -> array[from + row], faults), null, faults.in(field)));
    }

    public Table<Row> with(String name, long[] values) {
        return with(
                Field.required(name, Scalar.INT64),
                values.length,
                (from, to, faults) -> new LongVector(to - from, Arrays.copyOfRange(values, from, to), null));
    }

    public Table<Row> with(String name, double[] values) {
        return with(
                Field.required(name, Scalar.FLOAT64),
                values.length,
                (from, to, faults) -> new DoubleVector(to - from, Arrays.copyOfRange(values, from, to), null));
    }

    private interface Slicer {
        Vector slice(int from, int to, Faults faults);
    }

    private Table<Row> with(Field field, int count, Slicer values) {
        if (count != size()) {
            throw new ValidationException("the column " + Messages.quote(field.column()) + " has " + count
                    + " values, but the table has " + size() + " rows");
        }
        if (rowType().columns().contains(field.column())) {
            throw new ValidationException("there is a field " + Messages.quote(field.column()) + " already");
        }
        List<Batch> wider = new ArrayList<>();
        for (int i = 0; i < batches.size(); i++) {
            BatchFaults faults = new BatchFaults(Origins.rows("the given values", starts[i] + 1L));
            wider.add(batches.get(i).append(List.of(values.slice(starts[i], starts[i + 1], faults))));
            faults.sendTo(Rejects.THROW);
        }
        RowType type = new RowType(
                Stream.concat(rowType().fields().stream(), Stream.of(field)).toList());
        return new Table<>(type, wider, RowCodec.shape(type));
    }

    /** Returns the number of rows. */
    public int size() {
        return starts[batches.size()];
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    /** Returns the row at an index, from 0. */
    public T get(int index) {
        return shape().decode(batchOfOne(index), Rejects.THROW).get(0);
    }

    /** Returns the row at an index as a {@link Row}, even in a table of records. */
    public Row row(int index) {
        return new Row(new RowCodec(rowType()), batchOfOne(index).columns(), 0);
    }

    private Batch batchOfOne(int index) {
        int batch = Selections.rowOfElement(starts, batches.size(), Objects.checkIndex(index, size()));
        return batches.get(batch).slice(index - starts[batch], index - starts[batch] + 1);
    }

    @Override
    public Iterator<T> iterator() {
        return batches.stream()
                .flatMap(batch -> shape().decode(batch, Rejects.THROW).stream())
                .iterator();
    }

    /** Returns the values of a field, or of an expression of each row. Any integer is a Long, and a float a Double. */
    public <V> TableColumn<V> column(Input<V> values) {
        return validated("column", () -> column(Resolver.of(rowType()).resolve(values.node()), values.valueClass()));
    }

    /** Returns a column whose values are as a {@link Row} gives them. */
    public TableColumn<Object> column(String name) {
        return column(name, Object.class);
    }

    public <V> TableColumn<V> column(String name, Class<V> javaClass) {
        return column(Exprs.col(name).valuesAs(javaClass));
    }

    /** Returns the column at a position, from 0. */
    public TableColumn<Object> column(int index) {
        return column(Term.Column.of(rowType(), index), Object.class);
    }

    private <V> TableColumn<V> column(Term term, Class<V> javaClass) {
        JavaValues<V> values = new JavaValues<>(term, javaClass);
        List<Vector> parts = new ArrayList<>();
        for (Batch batch : batches) {
            BatchFaults faults = new BatchFaults(batch.origins());
            Vector part = term.evaluate(Frame.of(batch), faults);
            faults.sendTo(Rejects.THROW);
            parts.add(term.type().layout() == Layout.BYTES ? part : part.flat());
        }
        Field field = term instanceof Term.Column column
                ? column.field()
                : Output.named(term.toString(), term).field();
        return new TableColumn<>(field, values, parts, starts);
    }

    /** Returns the printer of this table, whose options say how much of it to show. */
    public TablePrinter printer() {
        return new TablePrinter(this);
    }

    /** Prints the first and last ten rows as a Markdown table. */
    public String toMarkdown() {
        return printer().markdown();
    }

    /** Prints the first and last ten rows as an HTML table. */
    public String toHtml() {
        return printer().html();
    }

    /** Prints the first and last ten rows in aligned columns. */
    @Override
    public String toString() {
        return printer().text();
    }
}
