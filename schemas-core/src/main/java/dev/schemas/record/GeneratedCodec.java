package dev.schemas.record;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A codec, less the three methods that must name the record's constructor and accessors. */
public abstract class GeneratedCodec<T> implements RecordCodec<T> {
    static final String MISSING = "is null, but a value is required";

    final String owner;
    final List<Component> components;
    final RowType rowType;
    private final boolean handWritten;
    private final boolean hasLogic;
    private final boolean mutable;

    /**
     * @param owner the record's qualified name
     * @param handWritten whether its constructor may do more than assign the fields
     */
    protected GeneratedCodec(String owner, boolean handWritten, Component... components) {
        List<Component> owned = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        boolean logic = handWritten;
        for (Component component : components) {
            owned.add(component.ownedBy(owner));
            fields.add(owned.get(fields.size()).field);
            logic |= component.mapping.hasLogic();
        }
        this.owner = owner;
        this.components = List.copyOf(owned);
        this.rowType = new RowType(fields);
        this.handWritten = handWritten;
        this.hasLogic = logic;
        this.mutable = logic
                || rowType.anyField(field -> field.type() == Scalar.BINARY
                        || field.type() == Scalar.JSON
                        || field.type() instanceof ListType
                        || field.type() instanceof MapType);
    }

    /** Builds one record from its components. */
    protected abstract T create(@Nullable Object[] values) throws Exception;

    /** Builds a record for each row that {@code in} has. */
    protected abstract void assemble(ColumnsIn in, @Nullable Object[] records);

    /** Copies the components of each record that is not null. */
    protected abstract void disassemble(@Nullable Object[] records, ColumnsOut out);

    /** Returns the one case that a value of a union has. */
    protected static Object onlyCase(@Nullable Object... cases) {
        Object only = null;
        int count = 0;
        for (Object value : cases) {
            if (value != null) {
                only = value;
                count++;
            }
        }
        if (only == null || count > 1) {
            throw new Misfit(null, "a union has exactly one case, not " + count);
        }
        return only;
    }

    @Override
    @SuppressWarnings("unchecked") // The list is never asked for its array.
    public final List<T> decode(List<Vector> columns, int size, Faults faults) {
        return (List<T>) Arrays.asList(decodeRows(columns, size, null, faults));
    }

    @Override
    public final List<Vector> encode(List<? extends T> records, Faults faults) {
        @Nullable Object[] rows = records.toArray();
        boolean[] absent = null;
        for (int row = 0; row < rows.length; row++) {
            if (rows[row] == null) {
                faults.report(row, null, "null is not a record of " + simpleName());
                absent = Mapping.mark(absent, row, rows.length);
            }
        }
        return encodeRows(rows, absent, faults);
    }

    @Override
    public final Object snapshot(Object record, LongConsumer bytes) {
        return mutable ? new Snapshot(this, record, bytes) : record;
    }

    @Override
    public final boolean hasConstructorLogic() {
        return hasLogic;
    }

    final @Nullable Object[] decodeRows(List<Vector> columns, int size, boolean @Nullable [] absent, Faults faults) {
        @Nullable Object[] records = new Object[size];
        assemble(new ColumnsIn(this, columns, new Skips(size, absent, faults)), records);
        if (handWritten) {
            Stability.require(this, records);
        }
        return records;
    }

    final List<Vector> encodeRows(@Nullable Object[] records, boolean @Nullable [] absent, Faults faults) {
        Skips skips = new Skips(records.length, absent, faults);
        ColumnsOut out = new ColumnsOut(this, records.length, skips);
        disassemble(records, out);
        for (int row = 0; mutable && row < records.length; row++) {
            if (records[row] instanceof Snapshot snapshot) {
                snapshot.copyTo(out, row, skips);
            }
        }
        List<Vector> columns = new ArrayList<>(components.size());
        for (int i = 0; i < components.size(); i++) {
            columns.add(out.toVector(i, absent));
        }
        return columns;
    }

    /** Returns the components of one record. */
    final @Nullable Object[] valuesOf(Object record) {
        Faults raise = (row, column, value, rule, cause) -> {
            throw new ValidationException(rule, cause);
        };
        ColumnsOut out = new ColumnsOut(this, 1, new Skips(1, null, raise));
        disassemble(new Object[] {requireNonNull(record, "record")}, out);
        @Nullable Object[] values = new Object[components.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = out.first(i);
        }
        return values;
    }

    final String simpleName() {
        return Names.simple(owner);
    }
}
