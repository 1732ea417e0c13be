package dev.schemas;

import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Node;
import dev.schemas.internal.term.Frame;
import dev.schemas.internal.term.Term;
import dev.schemas.text.JsonPrinter;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.RowType;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row whose fields are known only at run time. An enum is its symbol, a list a {@link List}, and a map or a nested
 * record a {@link Map}. Fields are named as in {@code col(name)}.
 */
public final class Row {
    private final RowCodec codec;
    private final List<Vector> columns;
    private final int index;

    Row(RowCodec codec, List<Vector> columns, int index) {
        this.codec = codec;
        this.columns = columns;
        this.index = index;
    }

    /**
     * Makes a row of one value for each field.
     *
     * @throws DataException if a value does not fit its field
     */
    public static Row of(RowType type, @Nullable Object... values) {
        if (values.length != type.size()) {
            throw new ValidationException(
                    values.length + " values were given for the " + type.size() + " fields of " + type);
        }
        BatchFaults faults = new BatchFaults(Origins.rows("the given values", 1));
        List<Vector> columns = IntStream.range(0, values.length)
                .mapToObj(i -> RowCodec.column(type.field(i), 1, row -> values[i], faults))
                .toList();
        faults.sendTo(Rejects.THROW);
        return new Row(new RowCodec(type), columns, 0);
    }

    public RowType rowType() {
        return codec.rowType();
    }

    /** Returns its share of the vectors that it lies in. */
    long bytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.bytes() / column.size();
        }
        return bytes;
    }

    /** Returns the value at a position, from 0. */
    public @Nullable Object get(int field) {
        return Values.get(rowType().field(field).type(), columns.get(field), index);
    }

    /** Returns the value of a field, or of a path into nested records. */
    public @Nullable Object get(String name) {
        return get(new Node.NameRef(name));
    }

    /** Returns the value of a typed field, or of a {@code col}. */
    public @Nullable Object get(Expr field) {
        return get(field.node());
    }

    /** Returns a value, which may be null, as a class that it must have. */
    public <V> @Nullable V get(String name, Class<V> javaClass) {
        Object value = get(name);
        if (value != null && !javaClass.isInstance(value)) {
            throw new ValidationException("the field " + Messages.quote(name) + " holds "
                    + value.getClass().getSimpleName() + ", not " + javaClass.getSimpleName());
        }
        return javaClass.cast(value);
    }

    public boolean isNull(String name) {
        return get(name) == null;
    }

    public @Nullable String getString(String name) {
        return get(name, String.class);
    }

    public @Nullable BigDecimal getDecimal(String name) {
        return get(name, BigDecimal.class);
    }

    /** Returns the value of an integer field, which must not be null. */
    public long getLong(String name) {
        Number value = present(name, Number.class);
        if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
            throw new ValidationException("the field " + Messages.quote(name) + " holds "
                    + value.getClass().getSimpleName() + ", not an integer");
        }
        return value.longValue();
    }

    /** Returns the value of an integer field, which must not be null and must fit an int. */
    public int getInt(String name) {
        long value = getLong(name);
        if (value != (int) value) {
            throw new DataException(
                    "the field " + Messages.quote(name) + " holds a value that does not fit an int; use getLong");
        }
        return (int) value;
    }

    /** Returns the double nearest to the value of a numeric field, which must not be null. */
    public double getDouble(String name) {
        return present(name, Number.class).doubleValue();
    }

    /** Returns the value of a boolean field, which must not be null. */
    public boolean getBoolean(String name) {
        return present(name, Boolean.class);
    }

    /** Returns the values in the order of the fields. */
    public List<@Nullable Object> values() {
        return IntStream.range(0, columns.size())
                .<@Nullable Object>mapToObj(this::get)
                .toList();
    }

    private <V> V present(String name, Class<V> javaClass) {
        V value = get(name, javaClass);
        if (value == null) {
            throw new DataException("the field " + Messages.quote(name) + " is null; ask isNull first, or use get");
        }
        return value;
    }

    private @Nullable Object get(Node field) {
        Term term = codec.resolve(field);
        if (term instanceof Term.Column column) {
            return get(column.index());
        }
        return Values.get(
                term.type(),
                term.evaluate(Frame.lazy(1, column -> columns.get(column).slice(index, index + 1)), Faults.THROW),
                0);
    }

    /** Spells the row as a JSON object. Unlike {@link #toString}, this shows sensitive values. */
    public String toJson() {
        return JsonPrinter.of(rowType()).print(columns, index, (row, column, value, rule, cause) -> {});
    }

    /** Two rows are equal if they have the same column names and equal values. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row
                && rowType().columns().equals(row.rowType().columns())
                && comparable(values()).equals(comparable(row.values()));
    }

    @Override
    public int hashCode() {
        return comparable(values()).hashCode();
    }

    private static Object comparable(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Row::comparable).toList();
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .collect(Collectors.toMap(
                            entry -> comparable(entry.getKey()), entry -> comparable(entry.getValue())));
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : Optional.ofNullable(value);
    }

    @Override
    public String toString() {
        return String.valueOf(
                TextPrinter.show(rowType(), new StructVector(columns.get(0).size(), columns, null), index));
    }
}
