package dev.schemas.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lists of row indexes, and the masks that they are made from. */
public final class Selections {
    private Selections() {}

    /** Returns the indexes from {@code from} up to {@code to}. */
    public static int[] range(int from, int to) {
        int[] rows = new int[to - from];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    /** Returns the indexes below {@code size} at which the mask equals {@code wanted}. */
    public static int[] where(boolean[] mask, boolean wanted, int size) {
        int[] rows = new int[size + 1];
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += mask[i] == wanted ? 1 : 0;
        }
        return Arrays.copyOf(rows, count);
    }

    /** Returns the indexes of the numbers that are negative, or of those that are not. */
    public static int[] bySign(int[] numbers, boolean negative) {
        int[] rows = new int[numbers.length + 1];
        int flip = negative ? 0 : 1;
        int count = 0;
        for (int i = 0; i < numbers.length; i++) {
            rows[count] = i;
            count += (numbers[i] >>> 31) ^ flip;
        }
        return Arrays.copyOf(rows, count);
    }

    /** Returns the mask that is true where either is; an absent mask is all false. */
    public static boolean @Nullable [] either(boolean @Nullable [] a, boolean @Nullable [] b, int size) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        boolean[] out = new boolean[size];
        for (int i = 0; i < size; i++) {
            out[i] = Boolean.logicalOr(a[i], b[i]);
        }
        return out;
    }

    /** Tells whether a mask is true anywhere below {@code size}. */
    public static boolean any(boolean @Nullable [] mask, int size) {
        if (mask != null) {
            for (int i = 0; i < size; i++) {
                if (mask[i]) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns, for an element of a list or map vector, the row that holds it. */
    public static int rowOfElement(int[] offsets, int size, int element) {
        int low = 0;
        int high = size - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (offsets[middle + 1] > element) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Gives 1 or 0 with no branch: the sign of the difference, corrected where that overflows. */
    public static long isLess(long a, long b) {
        long difference = a - b;
        return (difference ^ ((a ^ b) & (difference ^ a))) >>> 63;
    }

    /** Returns the rows in which a condition is true. */
    public static int[] whereTrue(Vector condition) {
        LongVector flat = condition.asLongs();
        long[] values = flat.values();
        boolean[] nulls = flat.nulls();
        int[] rows = new int[flat.size() + 1];
        int count = 0;
        for (int row = 0; row < flat.size(); row++) {
            rows[count] = row;
            count += nulls != null && nulls[row] ? 0 : (int) values[row];
        }
        return Arrays.copyOf(rows, count);
    }

    /** Returns the rows whose value is from {@code low} to {@code high} inclusive or, unless {@code inside}, is not. */
    public static int[] whereWithin(LongVector numbers, long low, long high, boolean inside) {
        long[] values = numbers.values();
        long span = high - low;
        int flip = inside ? 1 : 0;
        int[] rows = new int[numbers.size() + 1];
        int count = 0;
        for (int row = 0; row < numbers.size(); row++) {
            long offset = values[row] - low;
            rows[count] = row;
            // The borrow of an unsigned subtraction.
            count += (int) (((~span & offset) | (~(span ^ offset) & (span - offset))) >>> 63) ^ flip;
        }
        return Arrays.copyOf(rows, count);
    }

    /** Returns {@code values[indexes[i]]} for each {@code i}. */
    public static int[] at(int[] values, int[] indexes) {
        int[] out = new int[indexes.length];
        for (int i = 0; i < out.length; i++) {
            out[i] = values[indexes[i]];
        }
        return out;
    }

    static boolean hasGaps(int[] rows, int count) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= rows[i];
        }
        return signs < 0;
    }

    /** Fills {@code out}, and tells whether a row was -1. */
    static boolean gather(long[] values, int[] rows, long[] out) {
        int signs = values.length == 0 ? -1 : 0;
        // No branch, since gaps come at random.
        for (int i = 0; values.length > 0 && i < out.length; i++) {
            int present = ~(rows[i] >> 31);
            out[i] = values[rows[i] & present] & present;
            signs |= rows[i];
        }
        return signs < 0;
    }

    /** Returns the offsets that the picked ranges have when laid end to end. */
    static int[] gatherOffsets(int[] offsets, int[] rows, int count) {
        int[] out = new int[count + 1];
        long end = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            end += row < 0 ? 0 : offsets[row + 1] - offsets[row];
            out[i + 1] = (int) end;
        }
        VectorBuilder.checkLength(end);
        return out;
    }

    /** Returns the indexes of all elements in the picked ranges. */
    static int[] elements(int[] offsets, int[] rows, int count, int total) {
        int[] out = new int[total];
        int next = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (row >= 0) {
                for (int element = offsets[row]; element < offsets[row + 1]; element++) {
                    out[next++] = element;
                }
            }
        }
        return out;
    }
}
