package dev.schemas.buckets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Batch;
import dev.schemas.type.DecimalType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;

/** The hash that docs/buckets.md specifies. Stored folders depend on it, so any change needs a new {@link #NAME}. */
final class KeyHash {
    static final String NAME = "xxh64-1";

    private static final XXHash64 XXH64 = XXHashFactory.safeInstance().hash64();

    private final ByteBuffer words = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    private final long[] hashes;

    private KeyHash(int rows) {
        hashes = new long[rows];
    }

    /** Tells whether values of a type are equal exactly where their stored forms are. */
    static boolean takes(Type type) {
        return !type.isNested() && type != Scalar.JSON && type != Scalar.OFFSET_DATE_TIME;
    }

    /** Tells whether a value of one type and an equal value of another have the same hash. */
    static boolean agree(Type a, Type b) {
        if (a instanceof TimeType first && b instanceof TimeType second) {
            return first.kind() == second.kind();
        }
        if (a.isNumeric() && b.isNumeric()) {
            return a.isFloating() == b.isFloating();
        }
        return a.equals(b) || (a.isTextual() && b.isTextual());
    }

    /** Returns the bucket of each row. */
    static LongVector buckets(RowType rowType, List<Integer> keys, Batch batch, int count) {
        long[] values = hashes(rowType, keys, batch);
        for (int row = 0; row < values.length; row++) {
            values[row] = Long.remainderUnsigned(values[row], count);
        }
        return new LongVector(values.length, values, null);
    }

    static long[] hashes(RowType rowType, List<Integer> keys, Batch batch) {
        KeyHash hash = new KeyHash(batch.size());
        for (int key : keys) {
            hash.add(rowType.field(key).type(), batch.column(key).flat());
        }
        return hash.hashes;
    }

    private void add(Type type, Vector column) {
        for (int row = 0; row < hashes.length; row++) {
            if (!column.isNull(row)) {
                hashes[row] = hash(type, column, row, hashes[row]);
            }
        }
    }

    private long hash(Type type, Vector column, int row, long seed) {
        if (column instanceof BytesVector bytes) {
            return XXH64.hash(bytes.data(), bytes.offsets()[row], bytes.length(row), seed);
        }
        if (column instanceof DoubleVector doubles) {
            // Adding zero turns -0.0 into 0.0.
            return word(Double.doubleToLongBits(doubles.get(row) + 0.0), seed);
        }
        if (type instanceof DecimalType decimal) {
            return decimal(Decimals.get(decimal, column, row).stripTrailingZeros(), seed);
        }
        long value = column.asLongs().get(row);
        if (type instanceof TimeType time) {
            long ticks = time.ticksPerSecond();
            words.putLong(0, Math.floorDiv(value, ticks));
            words.putLong(8, Math.floorMod(value, ticks) * (1_000_000_000L / ticks));
            return XXH64.hash(words.array(), 0, 16, seed);
        }
        return word(value, seed);
    }

    private long decimal(BigDecimal value, long seed) {
        if (value.scale() <= 0 && value.toBigInteger().bitLength() < Long.SIZE) {
            return word(value.longValue(), seed);
        }
        byte[] text = value.toPlainString().getBytes(UTF_8);
        return XXH64.hash(text, 0, text.length, seed);
    }

    private long word(long value, long seed) {
        words.putLong(0, value);
        return XXH64.hash(words.array(), 0, 8, seed);
    }
}
