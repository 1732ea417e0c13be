package dev.schemas.internal.job;

import dev.schemas.Engine;
import dev.schemas.Progress;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.plan.Demands;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.Sink;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a job runs.
 *
 * @param memory the budget, if the user has set one
 * @param rejects where bad rows go; with none, the first fails the job
 * @param optimize whether unused columns and rows may be left out
 * @param engine what runs the job; with none, this process does
 */
public record Settings(
        int threads,
        OptionalLong memory,
        @Nullable Sink rejects,
        RejectBudget budget,
        @Nullable Consumer<Progress> listener,
        BooleanSupplier cancelled,
        boolean optimize,
        @Nullable Engine engine) {

    public static Settings defaults() {
        return new Settings(
                Runtime.getRuntime().availableProcessors(),
                OptionalLong.empty(),
                null,
                RejectBudget.DEFAULT,
                null,
                () -> false,
                true,
                null);
    }

    /** Returns the threads and the memory of a job in this process. */
    public Workers workers() {
        return new Workers(
                threads, new MemoryBudget(memory.orElse(Runtime.getRuntime().maxMemory() / 2)), cancelled);
    }

    public Demands.Level level() {
        return !optimize
                ? Demands.Level.NOTHING
                : rejects != null ? Demands.Level.ROWS : Demands.Level.ROWS_AND_COLUMNS;
    }

    public Settings withThreads(int threads) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize, engine);
    }

    public Settings withMemory(long bytes) {
        return new Settings(threads, OptionalLong.of(bytes), rejects, budget, listener, cancelled, optimize, engine);
    }

    public Settings withRejects(Sink rejects) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize, engine);
    }

    public Settings withBudget(RejectBudget budget) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize, engine);
    }

    public Settings withListener(Consumer<Progress> listener) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize, engine);
    }

    public Settings withCancelled(BooleanSupplier cancelled) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize, engine);
    }

    public Settings withOptimize(boolean optimize) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize, engine);
    }

    public Settings withEngine(Engine engine) {
        return new Settings(threads, memory, rejects, budget, listener, cancelled, optimize, engine);
    }
}
