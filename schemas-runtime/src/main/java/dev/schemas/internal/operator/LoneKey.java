package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.key.Hashes;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.vector.Vector;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One key that is spilled into a part of its own. No hash divides the rows of one key, so a step sets its most common key
 * apart, and works through that part in a way that needs no room for all of it.
 */
final class LoneKey {
    private static final int SAMPLE_BATCHES = 32;
    private static final int SAMPLE_ROWS = 32;

    private final List<Vector> key;
    private final KeyTable table = new KeyTable();

    /** Takes columns of one value each. */
    LoneKey(List<Vector> key) {
        this.key = key;
        table.add(key, 1);
    }

    /** Returns the key that a sample of some batches has most often in the columns from {@code from} up to {@code to}. */
    static LoneKey mostCommon(List<Batch> batches, int from, int to) {
        KeyTable sampled = new KeyTable();
        int[] counts = new int[SAMPLE_BATCHES * SAMPLE_ROWS];
        Random random = new Random(0);
        List<Vector> best = List.of();
        int most = 0;
        for (int i = 0; i < SAMPLE_BATCHES; i++) {
            Batch batch = batches.get(random.nextInt(batches.size()));
            int[] rows = random.ints(Math.min(SAMPLE_ROWS, batch.size()), 0, batch.size())
                    .toArray();
            List<Vector> keys = batch.columns().subList(from, to).stream()
                    .map(column -> column.gather(rows, rows.length).flat())
                    .toList();
            int[] ids = sampled.add(keys, rows.length);
            for (int row = 0; row < ids.length; row++) {
                if (++counts[ids[row]] > most) {
                    most++;
                    int at = row;
                    best = keys.stream().map(column -> column.slice(at, at + 1)).toList();
                }
            }
        }
        return new LoneKey(best);
    }

    boolean hasNull() {
        return key.stream().anyMatch(column -> column.isNull(0));
    }

    /** Spreads rows over {@code count} buckets by hash, and puts those that have this key into one more. */
    Buckets route(List<Vector> keys, int size, int count, long seed) {
        long[] hashes = Hashes.of(keys, size, seed);
        long own = Hashes.of(key, 1, seed)[0];
        int[] numbers = Buckets.numbers(hashes, count);
        int[] alike = IntStream.range(0, size).filter(row -> hashes[row] == own).toArray();
        int[] found = table.find(
                keys.stream().map(column -> column.gather(alike, alike.length)).toList(), alike.length);
        for (int i = 0; i < alike.length; i++) {
            numbers[alike[i]] = found[i] < 0 ? numbers[alike[i]] : count;
        }
        return Buckets.of(numbers, size, count + 1);
    }
}
