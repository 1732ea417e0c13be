package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.key.Leaders;
import dev.schemas.internal.plan.SortKeys;
import dev.schemas.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Drops rows that cannot be among the first few of their group, before a step holds and sorts them. */
final class Contenders {
    /** For more places than these, ruling rows out costs about as much as sorting them. */
    private static final int MOST_PLACES = 1 << 16;

    /** Gives a function that judges each batch by all that it has been given. */
    private final @Nullable Supplier<UnaryOperator<Batch>> judges;

    private final Map<Thread, UnaryOperator<Batch>> byThread = new ConcurrentHashMap<>();

    private Contenders() {
        judges = null;
    }

    /** Takes batches that have the first key of {@code order} at {@code sortColumn}. */
    Contenders(Workers workers, Function<Batch, List<Vector>> groupKeys, int sortColumn, SortKeys order, long places) {
        long bytes = workers.memory().limit() / 16 / workers.threads();
        judges = places > MOST_PLACES || order.terms().isEmpty()
                ? null
                : () -> {
                    Leaders leaders = new Leaders(
                            (int) Math.max(1, places), order.descending().get(0), bytes);
                    return batch ->
                            batch.keep(leaders.add(groupKeys.apply(batch), batch.column(sortColumn), batch.size()));
                };
    }

    /** Returns those that drop nothing. */
    static Contenders all() {
        return new Contenders();
    }

    /** Judges a batch by the rows that this thread has seen. */
    Batch soFar(Batch batch) {
        if (judges == null) {
            return batch;
        }
        Batch kept = byThread.computeIfAbsent(Thread.currentThread(), thread -> judges.get())
                .apply(batch);
        return kept.size() < batch.size() / 32 ? kept.detached() : kept;
    }

    /** Frees what the threads have seen. */
    void end() {
        byThread.clear();
    }

    /** Judges all the rows that are left by each other. */
    Batch finalists(Batch all) {
        return judges == null ? all : judges.get().apply(all);
    }
}
