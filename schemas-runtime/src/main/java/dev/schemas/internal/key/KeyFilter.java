package dev.schemas.internal.key;

/**
 * Rules out most longs that are not in a set, by one bit each and with no branch. Neighbouring keys have neighbouring
 * bits, so sorted keys read it in order.
 */
final class KeyFilter {
    /** Beyond this many keys the filter would miss the cache as the table does. */
    static final int MOST_KEYS = 1 << 20;

    private static final int BITS_PER_KEY = 32;

    private final long[] words;
    private final int shift;

    KeyFilter(long[] keys) {
        words = new long[2 * Integer.highestOneBit(Math.max(1, keys.length * BITS_PER_KEY / Long.SIZE))];
        shift = Integer.numberOfTrailingZeros(words.length * Long.SIZE);
        for (long key : keys) {
            int bit = bitOf(key);
            words[bit >>> 6 & (words.length - 1)] |= 1L << bit;
        }
    }

    /** Lists, in {@code rows}, the rows whose keys may be in the set, and returns how many they are. */
    int candidates(long[] keys, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            int bit = bitOf(keys[row]);
            rows[count] = row;
            count += (int) (words[bit >>> 6 & (words.length - 1)] >>> bit) & 1;
        }
        return count;
    }

    long bytes() {
        return 8L * words.length;
    }

    private int bitOf(long key) {
        return (int) (key + (((key >>> shift) * ColumnTable.GOLDEN_RATIO) >>> 32));
    }
}
