package dev.schemas.spark;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;

/** Gathers the tallies of a stage. Only the first attempt at a task that succeeds counts, so no row is counted twice. */
final class Tallies extends AccumulatorV2<Tallies.Ending, Tallies> {
    /** What a task has sent to one target; the bytes are those that it takes in memory. */
    record Size(long rows, long bytes) implements Serializable {
        static final Size NONE = new Size(0, 0);

        Size plus(Size other) {
            return new Size(rows + other.rows, bytes + other.bytes);
        }
    }

    /** How a task ended, and what it sent to each target. */
    record Ending(Tally tally, Map<Integer, Size> sent) {}

    private final Map<Integer, Tally> byTask = new ConcurrentHashMap<>();
    private final Map<Integer, Size> byTarget = new ConcurrentHashMap<>();

    /** Returns a task's tally, or null if no attempt at it has ended. */
    synchronized @Nullable Tally of(int task) {
        return byTask.get(task);
    }

    synchronized Size sentTo(int target) {
        return byTarget.getOrDefault(target, Size.NONE);
    }

    @Override
    public synchronized void add(Ending ending) {
        if (byTask.putIfAbsent(ending.tally().task(), ending.tally()) == null) {
            ending.sent().forEach((target, size) -> byTarget.merge(target, size, Size::plus));
        }
    }

    /** Spark merges the copy of one task at a time. */
    @Override
    public void merge(AccumulatorV2<Ending, Tallies> other) {
        Tallies task = other.value();
        task.byTask.values().forEach(tally -> add(new Ending(tally, task.byTarget)));
    }

    @Override
    public Tallies value() {
        return this;
    }

    @Override
    public boolean isZero() {
        return byTask.isEmpty();
    }

    @Override
    public Tallies copyAndReset() {
        return new Tallies();
    }

    @Override
    public synchronized Tallies copy() {
        Tallies copy = new Tallies();
        copy.byTask.putAll(byTask);
        copy.byTarget.putAll(byTarget);
        return copy;
    }

    @Override
    public synchronized void reset() {
        byTask.clear();
        byTarget.clear();
    }

    /** The inherited one prints the value, which is this. */
    @Override
    public String toString() {
        return "the tallies of " + byTask.size() + " tasks";
    }
}
