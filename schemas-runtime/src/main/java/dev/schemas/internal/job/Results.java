package dev.schemas.internal.job;

import dev.schemas.internal.data.Shape;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Run;
import dev.schemas.internal.plan.Custom;
import dev.schemas.internal.plan.Demands;
import dev.schemas.internal.plan.Plan;
import java.lang.ref.Cleaner;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Runs a plan for results that go to the caller rather than to a sink. */
public final class Results {
    private Results() {}

    /** Hands the finished batches to {@code consumer} in order, on this thread. */
    public static <R> void drain(
            Settings settings, Demands.Root root, Run.Finisher<R> finisher, Consumer<? super R> consumer) {
        try (JobRun job = JobRun.start(settings, List.of(root), List.of())) {
            JobRun.Cursor<R> results = job.results(root.plan(), finisher);
            for (R value = results.next(); value != null; value = results.next()) {
                consumer.accept(value);
            }
        }
    }

    /** Hands over the rows as objects, a batch at a time. */
    public static <T> void objects(Settings settings, Plan plan, Shape<T> shape, Consumer<List<T>> consumer) {
        drain(settings, Demands.Root.whole(undecoded(settings, plan)), shape::decode, consumer);
    }

    /** Leaves out a last step that only runs the constructor, since building the objects runs it anyway. Another engine
     * keeps it, as its bad rows are found before its results come here. */
    private static Plan undecoded(Settings settings, Plan plan) {
        return settings.engine() == null
                        && plan instanceof Custom custom
                        && custom.step().equals(Custom.CONSTRUCTOR)
                ? custom.input()
                : plan;
    }

    /** Returns the rows as a stream that starts the job at its first element, and ends it at its last or when closed. */
    public static <T> Stream<T> stream(Settings settings, Plan whole, Shape<T> shape) {
        Plan plan = undecoded(settings, whole);
        JobRun job = JobRun.start(settings, List.of(Demands.Root.whole(plan)), List.of());
        Rows<T> rows = new Rows<>(job, () -> job.results(plan, shape::decode));
        return StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED | Spliterator.NONNULL), false)
                .onClose(rows.closer::clean);
    }

    private static final class Rows<T> implements Iterator<T> {
        /** Closes the files of a stream that was dropped halfway, as after {@code findFirst}. */
        private static final Cleaner CLEANER = Cleaner.create();

        private final Supplier<JobRun.Cursor<List<T>>> starter;
        private final Cleaner.Cleanable closer;
        private JobRun.@Nullable Cursor<List<T>> run;
        private Iterator<T> batch = Collections.emptyIterator();
        private boolean ended;

        Rows(JobRun job, Supplier<JobRun.Cursor<List<T>>> starter) {
            this.starter = starter;
            this.closer = CLEANER.register(this, job::close);
        }

        @Override
        public boolean hasNext() {
            while (!batch.hasNext() && !ended) {
                try {
                    run = run != null ? run : starter.get();
                    List<T> next = run.next();
                    ended = next == null;
                    batch = next == null ? batch : next.iterator();
                } catch (RuntimeException | Error e) {
                    Failures.cleanUp(e, closer::clean);
                    throw e;
                }
                if (ended) {
                    closer.clean();
                }
            }
            return batch.hasNext();
        }

        @Override
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return batch.next();
        }
    }
}
