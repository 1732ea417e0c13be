package dev.schemas.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/**
 * Packs consecutive splits or targets into tasks.
 *
 * @param mostBytes the size of a task where there is work for all cores
 */
record Packing(long mostBytes, IntSupplier parallelism) {
    /** Executors may register, come and go during a job. */
    int cores() {
        return parallelism.getAsInt();
    }

    /** Below this, starting a task costs more than its work. */
    private static final long LEAST_BYTES = 4 << 20;

    /** The indexes from {@code from} up to {@code to}. */
    record Range(int from, int to) {}

    /** Returns the size of a task in a stage that reads this much. */
    long taskBytes(long total) {
        return Math.min(mostBytes, Math.max(LEAST_BYTES, total / cores() + 1));
    }

    /** Packs parts by their sizes. One whose size is negative, for unknown, stays alone. */
    List<Range> ranges(long[] sizes) {
        long goal = taskBytes(Arrays.stream(sizes).filter(size -> size > 0).sum());
        List<Range> ranges = new ArrayList<>();
        int from = 0;
        long packed = 0;
        for (int i = 0; i < sizes.length; i++) {
            long size = sizes[i] < 0 ? 2 * goal + 1 : sizes[i];
            // The nearer end is taken, so that parts which divide evenly leave no sliver for a further task.
            if (packed > 0 && size > 0 && packed + size / 2 > goal) {
                ranges.add(new Range(from, i));
                from = i;
                packed = 0;
            }
            packed += size;
        }
        ranges.add(new Range(from, sizes.length));
        return ranges;
    }

    /** Packs the targets of shuffles that are read side by side. */
    List<Range> ranges(Shuffle... shuffles) {
        return ranges(IntStream.range(0, shuffles[0].targets())
                .mapToLong(target -> Arrays.stream(shuffles)
                        .mapToLong(shuffle -> shuffle.bytes(target))
                        .sum())
                .toArray());
    }

    Rows read(Shuffle shuffle) {
        return shuffle.read(ranges(shuffle));
    }
}
