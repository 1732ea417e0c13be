package dev.schemas.spark;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.JobException;
import dev.schemas.error.SchemasException;
import dev.schemas.io.Interrupts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkStatusTracker;

/** Waits for the jobs that one run gives to Spark, and turns their failures into ours. */
final class SparkJobs {
    private static final long POLL_MILLIS = 50;
    private static final Duration LONGEST_WAIT_FOR_KILLED_TASKS = Duration.ofSeconds(20);

    private final JavaSparkStatusTracker status;
    private final List<Integer> started = new ArrayList<>();

    SparkJobs(SparkContext spark) {
        this.status = new JavaSparkStatusTracker(spark);
    }

    /** Waits for a job, and cancels it if {@code meanwhile}, which is run again and again, throws. */
    <T> T await(JavaFutureAction<T> job, Runnable meanwhile) {
        started.addAll(job.jobIds());
        try {
            while (true) {
                meanwhile.run();
                try {
                    return job.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillRunning) {
                    // Time for another look.
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JobException("the job was cancelled; nothing was committed", e);
        } catch (ExecutionException e) {
            throw explain(requireNonNull(e.getCause()));
        } finally {
            if (!job.isDone()) {
                job.cancel(true);
            }
        }
    }

    /** Waits for attempts that were killed to end, since until then they may go on staging what is about to be swept. */
    void awaitKilledTasks() {
        long deadline = System.nanoTime() + LONGEST_WAIT_FOR_KILLED_TASKS.toNanos();
        Interrupts.despite(() -> {
            while (!started.isEmpty() && System.nanoTime() - deadline < 0) {
                started.removeIf(this::hasEnded);
                LockSupport.parkNanos(started.isEmpty() ? 0 : 2_000_000);
            }
        });
        started.clear();
    }

    /** Spark forgets old jobs, and hears of a new one late. */
    private boolean hasEnded(int id) {
        SparkJobInfo job = status.getJobInfo(id);
        if (job == null) {
            return id != started.get(started.size() - 1);
        }
        return job.status() != JobExecutionStatus.RUNNING
                && Arrays.stream(job.stageIds()).allMatch(stageId -> {
                    SparkStageInfo stage = status.getStageInfo(stageId);
                    return stage == null || stage.numActiveTasks() == 0;
                });
    }

    private static SchemasException explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SchemasException ours) {
                return ours;
            }
        }
        return new JobException(
                "Spark gave up: "
                        + String.valueOf(failure.getMessage())
                                .lines()
                                .findFirst()
                                .orElse(""),
                failure);
    }
}
