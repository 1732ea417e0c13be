package dev.schemas.parquet.internal.write;

import dev.schemas.parquet.internal.layout.Entries;
import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.StoredAs;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import org.jspecify.annotations.Nullable;

/** Values without their nulls, in their physical form. */
sealed interface Dense {
    int count();

    /** Booleans, integers, and the bits of floating-point numbers. */
    record Numbers(long[] values, int count) implements Dense {}

    /** Byte strings, which have {@code length} bytes in all. */
    record Bytes(Entries entries, int count, long length) implements Dense {}

    /** Returns the size of the values in plain encoding. */
    default long plainBytes(StoredAs storedAs) {
        if (this instanceof Bytes bytes && storedAs.width() == 0) {
            return bytes.length + 4L * bytes.count;
        }
        return storedAs.width() == 0 ? (count() + 7) / 8 : (long) count() * storedAs.width();
    }

    static Dense of(Type type, StoredAs storedAs, Vector vector) {
        boolean[] nulls = vector.nulls();
        int size = vector.size();
        return switch (type.layout()) {
            case LONG ->
                type instanceof TimeType time && time.kind() == TimeType.Kind.TIME
                        ? bytes(TextPrinter.of(Field.optional("time", type)).print(vector), nulls)
                        : numbers(vector.asLongs().values(), size, nulls);
            case DOUBLE -> numbers(bits(vector.asDoubles(), type == Scalar.FLOAT32), size, nulls);
            case WIDE_DECIMAL -> bytes(bigEndian(vector.asWideDecimals(), storedAs.width()), nulls);
            default -> bytes(vector, nulls);
        };
    }

    private static Dense numbers(long[] values, int size, boolean @Nullable [] nulls) {
        if (nulls == null) {
            return new Numbers(values, size);
        }
        long[] present = new long[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            present[count] = values[row];
            count += nulls[row] ? 0 : 1;
        }
        return new Numbers(present, count);
    }

    private static Dense bytes(Vector vector, boolean @Nullable [] nulls) {
        int size = vector.size();
        Entries entries = vector instanceof ConstantVector constant
                ? new Entries(constant.value().asBytes(), new int[size])
                : Entries.of(vector);
        int count = size;
        if (nulls != null) {
            int[] ids = new int[size];
            count = 0;
            for (int row = 0; row < size; row++) {
                ids[count] = entries.entry(row);
                count += nulls[row] ? 0 : 1;
            }
            entries = new Entries(entries.source(), ids);
        }
        int[] offsets = entries.source().offsets();
        long length = entries.ids() == null ? offsets[count] - offsets[0] : 0;
        for (int i = 0; entries.ids() != null && i < count; i++) {
            length += entries.length(i);
        }
        return new Bytes(entries, count, length);
    }

    private static long[] bits(DoubleVector vector, boolean single) {
        double[] values = vector.values();
        long[] bits = new long[vector.size()];
        for (int row = 0; row < bits.length; row++) {
            bits[row] = single ? Float.floatToRawIntBits((float) values[row]) : Double.doubleToRawLongBits(values[row]);
        }
        return bits;
    }

    private static Vector bigEndian(WideDecimalVector decimals, int width) {
        byte[] data = new byte[decimals.size() * width];
        int[] offsets = new int[decimals.size() + 1];
        for (int row = 0; row < decimals.size(); row++) {
            LittleEndian.putLong(data, row * width, Long.reverseBytes(decimals.high()[row] << (8 * (16 - width))));
            LittleEndian.putLong(data, (row + 1) * width - 8, Long.reverseBytes(decimals.low()[row]));
            offsets[row + 1] = (row + 1) * width;
        }
        return new BytesVector(decimals.size(), data, offsets, null);
    }
}
