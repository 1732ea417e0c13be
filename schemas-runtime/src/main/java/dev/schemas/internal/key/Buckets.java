package dev.schemas.internal.key;

import dev.schemas.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Rows listed by a small number that each has, keeping their order within a bucket.
 *
 * @param starts bucket {@code b} holds {@code rows[starts[b] .. starts[b + 1])}
 */
public record Buckets(int[] starts, int[] rows) {
    /** Lists the first {@code size} rows; those numbered -1 are left out. */
    public static Buckets of(int[] numbers, int size, int bucketCount) {
        int[] starts = new int[bucketCount + 1];
        for (int row = 0; row < size; row++) {
            starts[numbers[row] + 1]++;
        }
        starts[0] = 0;
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            starts[bucket + 1] += starts[bucket];
        }
        int[] next = starts.clone();
        int[] rows = new int[starts[bucketCount]];
        for (int row = 0; row < size; row++) {
            if (numbers[row] >= 0) {
                rows[next[numbers[row]]++] = row;
            }
        }
        return new Buckets(starts, rows);
    }

    /** Spreads rows over buckets by the hash of their keys. */
    public static Buckets byHash(List<Vector> keys, int size, int bucketCount, long seed) {
        return of(numbers(Hashes.of(keys, size, seed), bucketCount), size, bucketCount);
    }

    /** Lists rows by the range between sorted bounds that each is in. The keys are those of the bounds and then the rows'. */
    public static Buckets byRange(List<Vector> keys, List<Boolean> descending, int bounds, int size) {
        int[] rangeOf = new int[size];
        int range = 0;
        for (int row : Sorter.sortAround(keys, descending, bounds + size, bounds)) {
            if (row < bounds) {
                range++;
            } else {
                rangeOf[row - bounds] = range;
            }
        }
        return of(rangeOf, size, bounds + 1);
    }

    /** Returns the bucket of each hash. */
    public static int[] numbers(long[] hashes, int bucketCount) {
        int[] numbers = new int[hashes.length];
        for (int row = 0; row < numbers.length; row++) {
            numbers[row] = (int) (((hashes[row] >>> 32) * bucketCount) >>> 32);
        }
        return numbers;
    }

    public int count() {
        return starts.length - 1;
    }

    /** Returns a copy of one bucket's rows. */
    public int[] rowsOf(int bucket) {
        return Arrays.copyOfRange(rows, starts[bucket], starts[bucket + 1]);
    }
}
