package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The arrays into which a generated codec copies the components of records. */
public final class ColumnsOut {
    private final GeneratedCodec<?> codec;
    private final int size;
    private final Object[] arrays;
    private final Skips skips;

    ColumnsOut(GeneratedCodec<?> codec, int size, Skips skips) {
        this.codec = codec;
        this.size = size;
        this.arrays = new Object[codec.components.size()];
        this.skips = skips;
    }

    public long[] longs(int index) {
        return keep(index, new long[size]);
    }

    public double[] doubles(int index) {
        return keep(index, new double[size]);
    }

    public @Nullable Object[] objects(int index) {
        return keep(index, new Object[size]);
    }

    /** Reports what an accessor threw. */
    public void fail(int row, Throwable thrown) {
        String rule = Thrown.describe("an accessor of " + codec.simpleName() + " failed", thrown, codec.rowType);
        skips.report(row, null, null, rule, Thrown.cause(thrown, codec.rowType));
    }

    /** Returns a column, which is null in each row that is {@code absent}. */
    Vector toVector(int index, boolean @Nullable [] absent) {
        if (arrays[index] instanceof long[] longs) {
            return new LongVector(size, longs, absent);
        }
        if (arrays[index] instanceof double[] doubles) {
            return new DoubleVector(size, doubles, absent);
        }
        Component component = codec.components.get(index);
        @Nullable Object[] values = (Object[]) arrays[index];
        Faults faults = skips.in(component.field);
        for (int row = 0; !component.field.nullable() && row < size; row++) {
            if (values[row] == null && !skips.has(row)) {
                values[row] = fill(component, row, faults);
            }
        }
        return component.mapping.encode(values, faults);
    }

    /** Replaces the objects of the first record by their snapshots. */
    void detach(LongConsumer bytes) {
        for (int i = 0; i < arrays.length; i++) {
            if (arrays[i] instanceof Object[] objects) {
                @Nullable Object[] values = objects;
                values[0] = codec.components.get(i).mapping.snapshotOrNull(values[0], bytes);
            }
        }
    }

    /** Gives a row the components of another's first record. */
    void set(int row, ColumnsOut single) {
        for (int i = 0; i < arrays.length; i++) {
            System.arraycopy(single.arrays[i], 0, arrays[i], row, 1);
        }
    }

    /** Returns a component of the first record, boxed. */
    @Nullable
    Object first(int index) {
        Mapping mapping = codec.components.get(index).mapping;
        if (arrays[index] instanceof long[] longs) {
            return ((LongMapping) mapping).box(longs[0]);
        }
        if (arrays[index] instanceof double[] doubles) {
            return ((DoubleMapping) mapping).box(doubles[0]);
        }
        return ((Object[]) arrays[index])[0];
    }

    private <A> A keep(int index, A array) {
        arrays[index] = array;
        return array;
    }

    private static @Nullable Object fill(Component component, int row, Faults faults) {
        Object value;
        try {
            value = component.field.hasDefault() ? component.defaultValue() : null;
        } catch (RuntimeException e) {
            faults.report(row, null, null, Thrown.describe("its default failed", e, component.field.type()), e);
            return null;
        }
        if (value == null) {
            faults.report(row, null, GeneratedCodec.MISSING);
        }
        return value;
    }
}
