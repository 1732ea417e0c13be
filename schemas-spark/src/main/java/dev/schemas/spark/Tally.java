package dev.schemas.spark;

import dev.schemas.error.BadRow;
import dev.schemas.error.SchemasException;
import dev.schemas.internal.job.Totals;
import dev.schemas.internal.job.Usage;
import dev.schemas.io.Receipt;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the driver learns of one task.
 *
 * @param steps by the index of each of the job's steps that the task worked for
 * @param rows how many rows it gave to its exit
 * @param firstBad the first of its {@code rejected} rows
 * @param failure what is wrong with its data; another attempt would find the same, so Spark is not told
 * @param result null if the task ended early, by a failure or by more rejects than the job may have
 */
record Tally(
        int task,
        Map<Integer, Totals> steps,
        Usage usage,
        long rows,
        long rejected,
        @Nullable BadRow firstBad,
        @Nullable SchemasException failure,
        @Nullable Result result)
        implements Serializable {

    /** What an exit tells. */
    sealed interface Result extends Serializable {}

    record Nothing() implements Result {}

    record Sample(byte[] batch) implements Result {}

    record Written(Receipt receipt, long rows, long refused) implements Result {}

    boolean endedEarly() {
        return result == null;
    }
}
