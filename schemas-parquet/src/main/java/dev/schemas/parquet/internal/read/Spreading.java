package dev.schemas.parquet.internal.read;

/**
 * Moves the first {@code count} values of an array, in place, to the positions that are not null. The loops have no
 * branch on the mask, so a null gets the value of a neighbour.
 */
final class Spreading {
    private Spreading() {}

    static void longs(long[] values, int count, boolean[] nulls) {
        for (int row = nulls.length - 1, next = count - 1; next >= 0 && row > next; row--) {
            values[row] = values[next];
            next -= nulls[row] ? 0 : 1;
        }
    }

    static void doubles(double[] values, int count, boolean[] nulls) {
        for (int row = nulls.length - 1, next = count - 1; next >= 0 && row > next; row--) {
            values[row] = values[next];
            next -= nulls[row] ? 0 : 1;
        }
    }

    static void ints(int[] values, int count, boolean[] nulls) {
        for (int row = nulls.length - 1, next = count - 1; next >= 0 && row > next; row--) {
            values[row] = values[next];
            next -= nulls[row] ? 0 : 1;
        }
    }

    /** Spreads the ends of values, so that each null is empty. */
    static void offsets(int[] offsets, int count, boolean[] nulls) {
        for (int row = nulls.length, next = count; row > next; row--) {
            offsets[row] = offsets[next];
            next -= nulls[row - 1] ? 0 : 1;
        }
    }
}
