package dev.schemas.spark;

import dev.schemas.error.JobException;
import org.apache.spark.Partitioner;

/**
 * The keys under which batches cross a shuffle: the target, the task that sent one, and its place among that task's.
 * Sorted by key, the rows of a target are in the order of the input, whichever machine answered first.
 */
final class PieceKeys extends Partitioner {
    private static final int BITS = 21;

    /** The most targets, and the most tasks of a stage. */
    static final int MOST = (1 << BITS) - 3;

    private final int partitions;

    PieceKeys(int partitions) {
        this.partitions = partitions;
    }

    static long of(int target, int task, int place) {
        if (task > MOST || place > MOST) {
            throw new JobException("a stage has more than " + MOST
                    + " tasks, or a task that many batches; change SparkEngine.taskBytes");
        }
        return (long) target << (2 * BITS) | (long) task << BITS | place;
    }

    static int task(long key) {
        return (int) (key >>> BITS) & ((1 << BITS) - 1);
    }

    @Override
    public int numPartitions() {
        return partitions;
    }

    @Override
    public int getPartition(Object key) {
        return (int) ((Long) key >>> (2 * BITS));
    }
}
