package dev.schemas.internal.aggregate;

import dev.schemas.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Aggregates any range of a column from the states of aligned blocks of 1, 2, 4... values. A range takes at most two
 * blocks of each size, so running and moving forms of every aggregate need nothing but its merge.
 */
public final class RangeStates {
    private final Aggregator aggregator;
    private final List<Vector> levels = new ArrayList<>();

    /** Takes a state for each place. */
    public RangeStates(Aggregator aggregator, Vector states) {
        this.aggregator = aggregator;
        levels.add(states);
    }

    public static RangeStates ofValues(Aggregator aggregator, Vector values) {
        return new RangeStates(aggregator, aggregator.statesOfEach(values));
    }

    /** Returns the state of each range from {@code firsts[i]} up to {@code ends[i]}, and uses up the two arrays. */
    public Vector of(int[] firsts, int[] ends) {
        int count = firsts.length;
        Accumulator result = accumulator(count);
        // Blocks are merged from left to right, for aggregates that mind the order.
        Deque<Runnable> rightEdges = new ArrayDeque<>();
        for (int level = 0; Arrays.compare(firsts, ends) != 0; level++) {
            Vector blocks = level(level);
            merging(result, blocks, i -> firsts[i] < ends[i] && (firsts[i] & 1) == 1 ? firsts[i]++ : -1, count)
                    .run();
            rightEdges.push(merging(
                    result, blocks, i -> firsts[i] < ends[i] && (ends[i] & 1) == 1 ? --ends[i] : -1, count));
            for (int i = 0; i < count; i++) {
                firsts[i] >>= 1;
                ends[i] >>= 1;
            }
        }
        rightEdges.forEach(Runnable::run);
        return result.states(0, count);
    }

    private static Runnable merging(Accumulator result, Vector blocks, IntUnaryOperator blockOf, int count) {
        int[] ranges = new int[count];
        int[] picks = new int[count];
        int found = 0;
        for (int i = 0; i < count; i++) {
            ranges[found] = i;
            picks[found] = blockOf.applyAsInt(i);
            found += picks[found] < 0 ? 0 : 1;
        }
        Vector states = blocks.gather(picks, found);
        return () -> result.merge(ranges, states);
    }

    private synchronized Vector level(int level) {
        if (level == levels.size()) {
            Vector smaller = levels.get(level - 1);
            int count = (smaller.size() + 1) / 2;
            Accumulator pairs = accumulator(count);
            pairs.merge(
                    IntStream.range(0, smaller.size()).map(block -> block / 2).toArray(), smaller);
            levels.add(pairs.states(0, count));
        }
        return levels.get(level);
    }

    private Accumulator accumulator(int groups) {
        Accumulator accumulator = aggregator.accumulators().get();
        accumulator.grow(groups);
        return accumulator;
    }
}
