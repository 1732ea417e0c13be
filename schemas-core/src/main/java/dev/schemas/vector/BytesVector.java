package dev.schemas.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Text as UTF-8, or binary values. Value {@code i} is {@code data[offsets[i] .. offsets[i + 1])}, even when null. */
public final class BytesVector extends Vector {
    private final byte[] data;
    private final int[] offsets;
    // Threads may race to fill this cache; they would store equal, immutable strings.
    private @Nullable String @Nullable [] strings;
    private @Nullable Shared shared;

    private record Shared(Object kind, AtomicReferenceArray<@Nullable Object> values) {}

    public BytesVector(int size, byte[] data, int[] offsets, boolean @Nullable [] nulls) {
        super(size, nulls);
        Objects.checkFromToIndex(offsets[0], offsets[size], data.length);
        this.data = data;
        this.offsets = offsets;
    }

    public byte[] data() {
        return data;
    }

    public int[] offsets() {
        return offsets;
    }

    /** Returns a value's length in bytes. */
    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    /** Counts the code points of a text value. */
    public int codePoints(int row) {
        int count = 0;
        for (int i = offsets[row]; i < offsets[row + 1]; i++) {
            count += (data[i] & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    /** Returns a copy of a value's bytes. */
    public byte[] copy(int row) {
        return Arrays.copyOfRange(data, offsets[row], offsets[row + 1]);
    }

    /** Decodes a value as UTF-8. */
    public String string(int row) {
        return new String(data, offsets[row], length(row), UTF_8);
    }

    /** Returns a value as a string that is made only once, for a vector that serves as a dictionary. */
    public String sharedString(int row) {
        @Nullable String[] cache = strings;
        if (cache == null) {
            cache = new String[size];
            strings = cache;
        }
        String value = cache[row];
        if (value == null) {
            value = string(row);
            cache[row] = value;
        }
        return value;
    }

    /** Returns a slot for each value of a dictionary, in which to keep the immutable object of one kind that it spells. */
    public AtomicReferenceArray<@Nullable Object> sharedValues(Object kind) {
        Shared cache = shared;
        if (cache == null || !cache.kind().equals(kind)) {
            cache = new Shared(kind, new AtomicReferenceArray<>(size));
            shared = cache;
        }
        return cache.values();
    }

    /** Compares two values byte by byte, which for text is the order of code points. */
    public int compare(int row, BytesVector other, int otherRow) {
        return Arrays.compareUnsigned(
                data, offsets[row], offsets[row + 1], other.data, other.offsets[otherRow], other.offsets[otherRow + 1]);
    }

    @Override
    public BytesVector gather(int[] rows, int count) {
        int[] ends = Selections.gatherOffsets(offsets, rows, count);
        byte[] out = new byte[ends[count]];
        for (int i = 0; i < count; i++) {
            int length = ends[i + 1] - ends[i];
            if (ends[i] <= out.length - 16) {
                Words.copy(data, offsets[Math.max(0, rows[i])], out, ends[i], length);
            } else if (length > 0) {
                System.arraycopy(data, offsets[rows[i]], out, ends[i], length);
            }
        }
        return new BytesVector(count, out, ends, gatherNulls(rows, count));
    }

    @Override
    public BytesVector withNulls(boolean @Nullable [] mask) {
        return new BytesVector(size, data, offsets, mask);
    }

    @Override
    public long bytes() {
        return data.length + 4L * offsets.length + maskBytes();
    }
}
