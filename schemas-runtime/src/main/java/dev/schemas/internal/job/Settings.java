package dev.schemas.internal.job;

import dev.schemas.Progress;
import dev.schemas.io.Sink;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a job runs.
 *
 * @param rejects where bad rows go; with none, the first fails the job
 * @param optimize whether unused columns and rows may be left out
 */
public record Settings(
        int threads,
        long memory,
        @Nullable Sink rejects,
        RejectBudget budget,
        @Nullable Consumer<Progress> listener,
        BooleanSupplier cancelled,
        boolean optimize) {
    public static Settings defaults() {
        Runtime runtime = Runtime.getRuntime();
        return new Settings(
                runtime.availableProcessors(),
                runtime.maxMemory() / 2,
                null,
                RejectBudget.DEFAULT,
                null,
                () -> false,
                true);
    }

    public Settings withThreads(int threads) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize);
    }

    public Settings withMemory(long memory) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize);
    }

    public Settings withRejects(Sink rejects) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize);
    }

    public Settings withBudget(RejectBudget budget) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize);
    }

    public Settings withListener(Consumer<Progress> listener) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize);
    }

    public Settings withCancelled(BooleanSupplier cancelled) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize);
    }

    public Settings withOptimize(boolean optimize) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize);
    }
}
