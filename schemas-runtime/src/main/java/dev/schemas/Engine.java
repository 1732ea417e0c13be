package dev.schemas;

import dev.schemas.internal.job.CheckedJob;
import dev.schemas.internal.job.JobRun;

/**
 * Runs jobs somewhere other than in this process; see {@link Job#on}. The module {@code schemas-spark} has one. Only this
 * library's modules implement it, since its method may change in any release.
 */
public interface Engine {
    /** Begins a run of a job whose sources and sinks have been checked. */
    JobRun start(CheckedJob job);
}
