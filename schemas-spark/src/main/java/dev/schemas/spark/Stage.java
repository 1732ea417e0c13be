package dev.schemas.spark;

import dev.schemas.internal.plan.Demands;
import java.util.BitSet;
import java.util.Iterator;
import scala.Tuple2;

/**
 * What all tasks of a stage share. Their bad rows go to the shuffle's target after those of the exit.
 *
 * @param used the columns that the exit wants
 * @param memory each task's budget, or 0 for its share of the heap
 * @param slots how many tasks share an executor, or 0 for one on each core
 * @param mostRejects how many bad rows are too many for the whole job
 * @param unforgiving the steps whose bad rows fail even a job that sets such rows aside
 */
record Stage(
        Exit exit,
        BitSet used,
        Demands.Level level,
        long memory,
        int slots,
        BadRows badRows,
        long mostRejects,
        BitSet unforgiving,
        Tallies tallies)
        implements TaskRdd.Body<Tuple2<Long, byte[]>> {

    /** What becomes of bad rows. */
    enum BadRows {
        FAIL,
        SET_ASIDE,
        /** A later stage finds them again. */
        IGNORE
    }

    /** Spark keeps six tenths of the heap for its own sorting and caching. */
    long budget() {
        Runtime runtime = Runtime.getRuntime();
        return memory > 0 ? memory : runtime.maxMemory() * 3 / 10 / (slots > 0 ? slots : runtime.availableProcessors());
    }

    int rejectTarget() {
        return exit.targets();
    }

    boolean shuffles() {
        return exit.targets() > 0 || badRows == BadRows.SET_ASIDE;
    }

    @Override
    public Iterator<Tuple2<Long, byte[]>> run(Task task, int index) {
        return new TaskRun(this, task, index);
    }
}
