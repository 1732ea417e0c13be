package dev.schemas.vector;

import dev.schemas.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value, or null, repeated. */
public final class ConstantVector extends Vector {
    private final Vector value;

    /** Repeats the only value of {@code value}. */
    public ConstantVector(int size, Vector value) {
        super(size, null);
        if (value.size != 1) {
            throw new IllegalArgumentException("a constant has one value, not " + value.size);
        }
        this.value = value.flat();
    }

    /** Returns a vector of nulls. */
    public static ConstantVector nulls(Type type, int size) {
        VectorBuilder builder = VectorBuilder.of(type, 1);
        builder.appendNull();
        return new ConstantVector(size, builder.build());
    }

    /** Returns a constant's one value, and any other vector as it is. */
    public static Vector unrepeated(Vector values) {
        return values instanceof ConstantVector constant ? constant.value : values;
    }

    /** Returns the flat vector of one value that is repeated. */
    public Vector value() {
        return value;
    }

    /** Returns the same value, repeated another number of times. */
    public ConstantVector resize(int size) {
        return size == this.size ? this : new ConstantVector(size, value);
    }

    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public boolean @Nullable [] nulls() {
        if (!value.isNull(0)) {
            return null;
        }
        boolean[] mask = new boolean[size];
        Arrays.fill(mask, true);
        return mask;
    }

    @Override
    public Vector flat() {
        if (value instanceof LongVector number && !number.isNull(0)) {
            long[] values = new long[size];
            Arrays.fill(values, number.get(0));
            return new LongVector(size, values, null);
        }
        if (value instanceof DoubleVector number && !number.isNull(0)) {
            double[] values = new double[size];
            Arrays.fill(values, number.get(0));
            return new DoubleVector(size, values, null);
        }
        return value.gather(new int[size], size);
    }

    @Override
    public Vector gather(int[] rows, int count) {
        if (value.isNull(0) || !Selections.hasGaps(rows, count)) {
            return resize(count);
        }
        int[] zeroOrGap = new int[count];
        Arrays.setAll(zeroOrGap, i -> Math.min(rows[i], 0));
        return value.gather(zeroOrGap, count);
    }

    @Override
    public Vector withNulls(boolean @Nullable [] mask) {
        return mask == null || value.isNull(0) ? this : flat().withNulls(mask);
    }

    @Override
    public long bytes() {
        return value.bytes();
    }

    @Override
    public long flatBytes() {
        return value.isNull(0) ? size : value.bytes() * size;
    }
}
