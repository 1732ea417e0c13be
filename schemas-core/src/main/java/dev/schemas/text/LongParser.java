package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.vector.LongBuilder;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;

/**
 * Converts in two passes. A quick one without calls or allocation takes the common spelling, and a careful one
 * takes whatever that leaves: nulls, rare spellings and errors.
 */
abstract class LongParser implements ColumnParser {
    /** What the quick pass gives for a value that it leaves to the careful one. */
    static final long LEFT = Long.MIN_VALUE;

    /** Applies {@link #quick} to each row. Each class has its own loop, so that the JIT inlines the call. */
    abstract void quickPass(byte[] data, int[] starts, int[] ends, long[] values);

    abstract long quick(byte[] data, int from, int to);

    abstract long careful(String text);

    @Override
    public final Vector parse(Slices text, boolean cells, Faults faults) {
        long[] values = new long[text.count()];
        quickPass(text.data(), text.starts(), text.ends(), values);
        Cursor cursor = new Cursor(text, cells, faults);
        for (int row = nextLeft(values, 0); row < values.length; row = nextLeft(values, row + 1)) {
            values[row] = 0;
            if (cursor.moveToValue(row)) {
                try {
                    values[row] = value(text.data(), cursor.from, cursor.to);
                } catch (Misfit misfit) {
                    cursor.fail(row, misfit);
                }
            }
        }
        return new LongVector(values.length, values, cursor.nulls());
    }

    @Override
    public final void append(VectorBuilder out, byte[] data, int from, int to) {
        ((LongBuilder) out).append(value(data, from, to));
    }

    private long value(byte[] data, int from, int to) {
        long value = quick(data, from, to);
        return value != LEFT ? value : careful(new String(data, from, to - from, UTF_8));
    }

    private static int nextLeft(long[] values, int from) {
        for (int row = from; row < values.length; row++) {
            if (values[row] == LEFT) {
                return row;
            }
        }
        return values.length;
    }
}
