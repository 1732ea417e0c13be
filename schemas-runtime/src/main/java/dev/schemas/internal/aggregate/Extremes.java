package dev.schemas.internal.aggregate;

import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.util.Arrays;

/** Finds the least or greatest long or double. NaN is greater than every number, as in sorting. */
final class Extremes extends WordStates {
    static final int WIDTH = 2;

    /** Inverting all bits reverses the order, so one loop finds either extreme. */
    private final long flip;

    Extremes(boolean least) {
        super(WIDTH);
        flip = least ? -1 : 0;
    }

    @Override
    public void add(int[] groups, Vector values) {
        Vector flat = values.flat();
        boolean[] nulls = flat.nulls();
        long[] longs = flat instanceof DoubleVector doubles
                ? Arrays.stream(doubles.values(), 0, flat.size())
                        .mapToLong(value -> ordered(Double.doubleToLongBits(value)))
                        .toArray()
                : flat.asLongs().values();
        for (int row = 0; row < flat.size(); row++) {
            if (nulls == null || !nulls[row]) {
                add(groups[row] * WIDTH, longs[row]);
            }
        }
    }

    @Override
    void merge(int at, long[][] other, int row) {
        add(at, other[1][row]);
    }

    private void add(int at, long value) {
        if (words[at] == 0 || (value ^ flip) > (words[at + 1] ^ flip)) {
            words[at] = 1;
            words[at + 1] = value;
        }
    }

    /** Maps the bits of a double to a long of the same order, and back. */
    static long ordered(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }

    static Vector finish(Vector states, boolean floating) {
        long[] values = word(states, 1);
        boolean[] nulls = fewerThan(1, states);
        return floating
                ? new DoubleVector(
                        states.size(),
                        Arrays.stream(values)
                                .mapToDouble(bits -> Double.longBitsToDouble(ordered(bits)))
                                .toArray(),
                        nulls)
                : new LongVector(states.size(), values, nulls);
    }
}
