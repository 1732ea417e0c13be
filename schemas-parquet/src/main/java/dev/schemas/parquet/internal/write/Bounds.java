package dev.schemas.parquet.internal.write;

import dev.schemas.parquet.internal.layout.Entries;
import dev.schemas.parquet.internal.layout.Hashing;
import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.StoredAs;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value of one column of a row group. */
final class Bounds {
    private static final int LONGEST = 256;

    private final StoredAs storedAs;
    private final boolean isText;
    /** For byte strings, these are of their first eight bytes, which settle most comparisons. */
    private long min = Long.MAX_VALUE;

    private long max = Long.MIN_VALUE;
    private byte @Nullable [] minBytes;
    private byte @Nullable [] maxBytes;

    Bounds(Shape.Leaf leaf) {
        storedAs = leaf.storedAs();
        isText = leaf.field().type().isTextual();
    }

    void add(Dense values) {
        if (values instanceof Dense.Bytes bytes) {
            addBytes(bytes.entries(), bytes.count());
            return;
        }
        long[] numbers = ((Dense.Numbers) values).values();
        long magnitude = magnitudeBits();
        long least = min;
        long greatest = max;
        for (int i = 0, count = values.count(); i < count; i++) {
            long key = numbers[i] ^ (numbers[i] >> 63 & magnitude);
            least = Math.min(least, key);
            greatest = Math.max(greatest, key);
        }
        min = least;
        max = greatest;
    }

    Statistics statistics() {
        Statistics statistics = new Statistics();
        if (minBytes != null && maxBytes != null) {
            byte[] upper = upperBound(maxBytes);
            return upper == null
                    ? statistics
                    : statistics
                            .setMin_value(cut(minBytes))
                            .setIs_min_value_exact(minBytes.length <= LONGEST)
                            .setMax_value(upper)
                            .setIs_max_value_exact(maxBytes.length <= LONGEST);
        }
        long least = min ^ (min >> 63 & magnitudeBits());
        long greatest = max ^ (max >> 63 & magnitudeBits());
        if (min > max || isNaN(least) || isNaN(greatest)) {
            // Readers disagree about where NaN sorts, so they would skip different rows.
            return statistics;
        }
        if (storedAs.physical().isFloating()) {
            least = least == 0 ? ~magnitudeBits() : least;
            greatest = greatest == ~magnitudeBits() ? 0 : greatest;
        }
        return statistics
                .setMin_value(plain(least))
                .setMax_value(plain(greatest))
                .setMin(plain(least))
                .setMax(plain(greatest))
                .setIs_min_value_exact(true)
                .setIs_max_value_exact(true);
    }

    /** Returns the bits to flip in a negative floating-point number, so that its bits sort as a long. */
    private long magnitudeBits() {
        return switch (storedAs.physical()) {
            case DOUBLE -> Long.MAX_VALUE;
            case FLOAT -> Integer.MAX_VALUE;
            default -> 0;
        };
    }

    private boolean isNaN(long bits) {
        return storedAs.physical() == Physical.DOUBLE
                ? Double.isNaN(Double.longBitsToDouble(bits))
                : storedAs.physical() == Physical.FLOAT && Float.isNaN(Float.intBitsToFloat((int) bits));
    }

    private byte[] plain(long value) {
        return Arrays.copyOf(
                LittleEndian.view(new byte[8], 0, 8).putLong(value).array(), Math.max(1, storedAs.width()));
    }

    private void addBytes(Entries entries, int count) {
        byte[] data = entries.data();
        // Only decimals have a fixed width, and they alone are signed.
        long sign = storedAs.width() > 0 ? 0 : Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            int from = entries.from(i);
            int to = from + entries.length(i);
            int head = Math.min(to - from, 8);
            long key = Long.reverseBytes(Hashing.tail(data, from, head)) << (64 - 8 * head) ^ sign;
            if (minBytes == null
                    || key < min
                    || (key == min && Arrays.compareUnsigned(data, from, to, minBytes, 0, minBytes.length) < 0)) {
                min = key;
                minBytes = Arrays.copyOfRange(data, from, Math.min(to, from + LONGEST + 1));
            }
            if (maxBytes == null
                    || key > max
                    || (key == max && Arrays.compareUnsigned(data, from, to, maxBytes, 0, maxBytes.length) > 0)) {
                max = key;
                maxBytes = Arrays.copyOfRange(data, from, Math.min(to, from + LONGEST + 1));
            }
        }
    }

    /** Shortens a long value, but not in the middle of a character. */
    private byte[] cut(byte[] value) {
        int length = Math.min(value.length, LONGEST);
        while (isText && length > 0 && length < value.length && (value[length] & 0xC0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(value, length);
    }

    /** Returns a short value that is not below one that may be long, or null if none is easily had. */
    private byte @Nullable [] upperBound(byte[] value) {
        if (value.length <= LONGEST) {
            return value;
        }
        for (int i = LONGEST - 1; i >= 0; i--) {
            if ((value[i] & 0xFF) < (isText ? 0x7F : 0xFF)) {
                byte[] raised = Arrays.copyOf(value, i + 1);
                raised[i]++;
                return raised;
            }
        }
        return null;
    }
}
