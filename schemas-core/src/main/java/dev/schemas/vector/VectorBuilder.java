package dev.schemas.vector;

import dev.schemas.error.JobException;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a flat vector from values appended one by one, or from ranges of other vectors. Used once, on one thread. */
public abstract sealed class VectorBuilder
        permits LongBuilder, DoubleBuilder, BytesBuilder, WideDecimalBuilder, StructBuilder, ListBuilder, MapBuilder {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 16;

    int size;
    private boolean @Nullable [] nulls;

    VectorBuilder() {}

    /** Returns a builder for a type, with room for {@code capacity} values; it grows as needed. */
    public static VectorBuilder of(Type type, int capacity) {
        if (type instanceof RowType row) {
            return new StructBuilder(row.fields().stream()
                    .map(field -> of(field.type(), capacity))
                    .toList());
        }
        if (type instanceof ListType list) {
            return new ListBuilder(capacity, of(list.element(), capacity));
        }
        if (type instanceof MapType map) {
            return new MapBuilder(capacity, of(map.key(), capacity), of(map.value(), capacity));
        }
        return switch (type.layout()) {
            case LONG -> new LongBuilder(capacity);
            case DOUBLE -> new DoubleBuilder(capacity);
            case WIDE_DECIMAL -> new WideDecimalBuilder(capacity);
            default -> new BytesBuilder(capacity);
        };
    }

    /** Lays vectors of one type end to end. */
    public static Vector concat(Type type, List<Vector> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        int size = checkLength(parts.stream().mapToLong(Vector::size).sum());
        if (size > 0 && parts.stream().allMatch(part -> part instanceof ConstantVector && part.isNull(0))) {
            return ConstantVector.nulls(type, size);
        }
        VectorBuilder builder = type.layout() == Layout.BYTES
                ? new BytesBuilder(
                        size,
                        checkLength(parts.stream()
                                .mapToLong(VectorBuilder::byteLength)
                                .sum()))
                : of(type, size);
        for (Vector part : parts) {
            builder.appendRange(part, 0, part.size);
        }
        return builder.build();
    }

    private static long byteLength(Vector values) {
        if (values instanceof DictionaryVector) {
            return values.flatBytes() - 4L * values.size - values.maskBytes();
        }
        return values instanceof BytesVector bytes ? bytes.offsets()[values.size] - bytes.offsets()[0] : 0;
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        markNull(size);
        appendPlaceholder();
    }

    /** Appends the values of a vector of the same layout from {@code from} up to {@code to}. */
    public final void appendRange(Vector source, int from, int to) {
        if (source instanceof DictionaryVector || source instanceof ConstantVector) {
            appendRange(source.slice(from, to).flat(), 0, to - from);
            return;
        }
        boolean[] mask = source.nulls;
        for (int row = from; mask != null && row < to; row++) {
            if (mask[row]) {
                markNull(size + row - from);
            }
        }
        appendValues(source, from, to);
        size += to - from;
    }

    /** Takes back all values from {@code size} on, such as those of a row that failed halfway. */
    public void truncate(int size) {
        if (nulls != null && size < nulls.length) {
            Arrays.fill(nulls, size, Math.max(size, Math.min(nulls.length, this.size)), false);
        }
        this.size = size;
    }

    /** Returns the values. The vector shares the builder's arrays, so append nothing afterwards. */
    public abstract Vector build();

    abstract void appendPlaceholder();

    /** Copies values from a flat vector; the caller sees to nulls and the size. */
    abstract void appendValues(Vector source, int from, int to);

    final boolean @Nullable [] mask() {
        return nulls == null || nulls.length >= size ? nulls : Arrays.copyOf(nulls, size);
    }

    private void markNull(int row) {
        if (nulls == null) {
            nulls = new boolean[grown(32, row + 1L)];
        } else if (row >= nulls.length) {
            nulls = Arrays.copyOf(nulls, grown(nulls.length, row + 1L));
        }
        nulls[row] = true;
    }

    /** Returns the length to which an array grows so that it holds {@code needed} elements. */
    public static int grown(int length, long needed) {
        return (int) Math.max(checkLength(needed), Math.min(2L * length, LONGEST_ARRAY));
    }

    static int checkLength(long length) {
        if (length > LONGEST_ARRAY) {
            throw new JobException("one column would hold more than 2 GiB of text, or 2 billion values, in memory at"
                    + " once; filter the rows or remove the column earlier in the flow");
        }
        return (int) length;
    }
}
