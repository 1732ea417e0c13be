package dev.schemas.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.JobException;
import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries failures between threads and through cleaning up. */
public final class Failures {
    private Failures() {}

    /** Returns a failure as an exception that can be thrown anywhere; an {@link Error} is thrown at once. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException unchecked
                ? unchecked
                : new JobException(failure.toString(), failure);
    }

    /** Input or output that may fail. */
    @FunctionalInterface
    public interface Io<T> {
        @Nullable
        T run() throws IOException;
    }

    /** Input or output that gives no result. */
    @FunctionalInterface
    public interface Action {
        void run() throws IOException;
    }

    /** Does input or output, and names {@code location} if it fails. */
    public static <T> T at(String location, Io<T> io) {
        return requireNonNull(nullableAt(location, io));
    }

    /** Does the same for input whose end is null. */
    public static <T> @Nullable T nullableAt(String location, Io<T> io) {
        try {
            return io.run();
        } catch (IOException e) {
            throw explained(StorageException.at(location, e));
        } catch (UncheckedIOException e) {
            throw explained(StorageException.at(location, requireNonNull(e.getCause())));
        } catch (StorageException e) {
            throw explained(e);
        }
    }

    /** Each channel and driver has its own way of failing on an interrupt. The message may tell of a commit, so it stays. */
    private static SchemasException explained(SchemasException failure) {
        // HDFS clears the status as it throws. The subclasses of this exception tell of time-outs.
        if (failure.getCause() != null && failure.getCause().getClass() == InterruptedIOException.class) {
            Thread.currentThread().interrupt();
        }
        return failure instanceof StorageException && Thread.currentThread().isInterrupted()
                ? new JobException("the job was cancelled by an interrupt: " + failure.getMessage(), failure)
                : failure;
    }

    /** Does input or output that gives no result, and names {@code location} if it fails. */
    public static void doAt(String location, Action action) {
        at(location, () -> {
            action.run();
            return true;
        });
    }

    /** Cleans up after a failure, which a further failure must not hide. */
    public static void cleanUp(Throwable failure, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            if (e != failure) {
                failure.addSuppressed(e);
            }
        }
    }

    /** Runs every action even if some fail, and then throws the first failure. */
    public static void runAll(List<? extends Runnable> actions) {
        RuntimeException first = null;
        for (Runnable action : actions) {
            try {
                action.run();
            } catch (RuntimeException e) {
                if (first == null) {
                    first = e;
                } else if (first != e) {
                    first.addSuppressed(e);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
