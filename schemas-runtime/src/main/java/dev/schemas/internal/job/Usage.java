package dev.schemas.internal.job;

import dev.schemas.internal.engine.Workers;
import java.io.Serializable;

/** The figures of a report that belong to no step. */
public record Usage(long skippedLines, long peakMemory, long spilledBytes) implements Serializable {
    public static final Usage NONE = new Usage(0, 0, 0);

    public static Usage of(Workers workers) {
        return new Usage(workers.skippedLines(), workers.memory().peak(), workers.spilledBytes());
    }

    /** Adds the figures of a task that had a budget of its own. */
    public Usage plus(Usage other) {
        return new Usage(
                skippedLines + other.skippedLines,
                Math.max(peakMemory, other.peakMemory),
                spilledBytes + other.spilledBytes);
    }
}
