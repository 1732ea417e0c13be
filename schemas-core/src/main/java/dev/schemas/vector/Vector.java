package dev.schemas.vector;

import org.jspecify.annotations.Nullable;

/** The values of one column of a batch. What a vector holds at a null position is unspecified. */
public abstract sealed class Vector
        permits LongVector,
                DoubleVector,
                BytesVector,
                WideDecimalVector,
                StructVector,
                ListVector,
                MapVector,
                DictionaryVector,
                ConstantVector {
    final int size;
    final boolean @Nullable [] nulls;

    Vector(int size, boolean @Nullable [] nulls) {
        if (size < 0 || (nulls != null && nulls.length < size)) {
            throw new IllegalArgumentException("a vector of " + size + " values needs a mask as long");
        }
        this.size = size;
        this.nulls = nulls;
    }

    public final int size() {
        return size;
    }

    /** Returns the mask that is true at each null, or null if no value is. A mask may be all false. */
    public boolean @Nullable [] nulls() {
        return nulls;
    }

    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    /** Returns the same values in the one flat class of their layout. Children of nested vectors stay as they are. */
    public Vector flat() {
        return this;
    }

    /** Returns the values at the first {@code count} of {@code rows}; the index -1 gives null. */
    public abstract Vector gather(int[] rows, int count);

    /** Returns the same values with {@code mask}, which must cover the present nulls, as the null mask. */
    public abstract Vector withNulls(boolean @Nullable [] mask);

    /** Returns about how many bytes of heap this vector holds. */
    public abstract long bytes();

    /** Returns about how many bytes the values take once they are laid end to end with others. */
    public long flatBytes() {
        return bytes();
    }

    /** Returns the values from {@code from} up to {@code to}. */
    public final Vector slice(int from, int to) {
        return from == 0 && to == size ? this : gather(Selections.range(from, to), to - from);
    }

    /** Returns the {@link #flat} form. Like its siblings, it fails if the vector has another layout. */
    public final LongVector asLongs() {
        return (LongVector) flat();
    }

    public final DoubleVector asDoubles() {
        return (DoubleVector) flat();
    }

    public final BytesVector asBytes() {
        return (BytesVector) flat();
    }

    public final WideDecimalVector asWideDecimals() {
        return (WideDecimalVector) flat();
    }

    public final StructVector asStructs() {
        return (StructVector) flat();
    }

    public final ListVector asLists() {
        return (ListVector) flat();
    }

    public final MapVector asMaps() {
        return (MapVector) flat();
    }

    final boolean @Nullable [] gatherNulls(int[] rows, int count) {
        boolean[] mask = nulls;
        if (mask == null && !Selections.hasGaps(rows, count)) {
            return null;
        }
        boolean[] out = new boolean[count];
        boolean any = false;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[i] = row < 0 || (mask != null && mask[row]);
            any |= out[i];
        }
        return any ? out : null;
    }

    final long maskBytes() {
        return nulls == null ? 0 : nulls.length;
    }
}
