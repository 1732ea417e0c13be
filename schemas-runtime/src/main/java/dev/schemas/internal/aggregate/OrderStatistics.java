package dev.schemas.internal.aggregate;

import java.util.Arrays;

/** Finds the double that sorting would put at a place, in linear time. NaN is the greatest. Used on one thread. */
final class OrderStatistics {
    private static final int SORTED_BELOW = 32;
    private static final int MOST_BITS = 11;

    private final int[] counts = new int[1 << MOST_BITS];
    private long[] words = new long[0];

    /** Returns the quantile at a place among the values from {@code from} up to {@code to}. */
    double at(double place, double[] values, int from, int to) {
        int count = to - from;
        words = words.length < count ? new long[count] : words;
        for (int i = 0; i < count; i++) {
            words[i] = Extremes.ordered(Double.doubleToLongBits(values[from + i]));
        }
        int below = (int) place;
        int above = (int) Math.ceil(place);
        // Each round counts the words by their leading bits, and keeps the one or two buckets that hold the places.
        while (count >= SORTED_BELOW) {
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                min = Math.min(min, words[i]);
                max = Math.max(max, words[i]);
            }
            int bits = Math.min(MOST_BITS, 31 - Integer.numberOfLeadingZeros(count));
            int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(max - min) - bits);
            Arrays.fill(counts, 0, 1 << bits, 0);
            for (int i = 0; i < count; i++) {
                counts[(int) ((words[i] - min) >>> shift)]++;
            }
            int first = 0;
            for (; counts[first] <= below; first++) {
                below -= counts[first];
                above -= counts[first];
            }
            int last = first;
            for (int seen = counts[first]; seen <= above; seen += counts[last]) {
                last++;
            }
            int kept = keep(count, min, shift, first, last);
            if (kept == count) {
                break;
            }
            count = kept;
        }
        Arrays.sort(words, 0, count);
        return Holding.between(valueOf(words[below]), valueOf(words[above]), place);
    }

    private int keep(int count, long min, int shift, int first, int last) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int bucket = (int) ((words[i] - min) >>> shift);
            words[kept] = words[i];
            kept += ~((bucket - first) | (last - bucket)) >>> 31;
        }
        return kept;
    }

    private static double valueOf(long word) {
        return Double.longBitsToDouble(Extremes.ordered(word));
    }
}
