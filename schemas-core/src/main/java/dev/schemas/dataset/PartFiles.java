package dev.schemas.dataset;

import dev.schemas.batch.Batch;
import dev.schemas.file.internal.FileOutput;
import dev.schemas.io.BatchStore;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.Receipt;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The files that one task stages. Batches are encoded on the job's threads and appended in order, and a file that is
 * full is ended. All open files share one part of the job's memory, so that together they hold no more than one might.
 */
final class PartFiles implements Closeable {
    private final Target target;
    private final RowType type;
    private final String staging;
    private final TaskContext job;
    private final Shared context;
    private final Map<String, FileOutput<?>> open = new LinkedHashMap<>();
    private final Deque<Append> encoding = new ArrayDeque<>();
    private final Deque<Supplier<Optional<IOException>>> wholeFiles = new ArrayDeque<>();
    private final List<String> parts = new ArrayList<>();

    PartFiles(Target target, RowType type, String staging, TaskContext job) {
        this.target = target;
        this.type = type;
        this.staging = staging;
        this.job = job;
        this.context = new Shared(job, new MemoryBudget(job.memory().limit() / 4));
    }

    void write(String partition, Batch batch) throws IOException {
        FileOutput<?> file = open.get(partition);
        if (file != null && file.bytes() >= target.fileBytes()) {
            end(partition);
            file = null;
        }
        if (file == null) {
            file = create(newPart(partition), context);
            open.put(partition, file);
        }
        encoding.add(encode(file, batch));
        // What is being encoded is not yet counted in its file's size, so small files leave little of it.
        drainTo((int) Math.min(2L * job.threads(), target.fileBytes() / Batch.TARGET_BYTES / 4));
    }

    /** Writes a file of one batch on any thread, so that the waits for many small files overlap. */
    void writeWhole(String partition, Batch batch) throws IOException {
        awaitWholeFiles(Math.min(2 * job.threads(), target.maxOpenFiles()) - 1);
        String staged = newPart(partition);
        wholeFiles.add(job.fork(() -> {
            try (FileOutput<?> file = create(staged, context.alone())) {
                writeAll(file, batch);
                return Optional.empty();
            } catch (IOException e) {
                return Optional.of(e);
            }
        }));
    }

    /** Ends a partition's file, if one is open. */
    void end(String partition) throws IOException {
        drainTo(0);
        try (FileOutput<?> file = open.remove(partition)) {
            if (file != null) {
                file.finish();
            }
        }
    }

    /** Returns the memory that the open files have reserved. */
    long heldBytes() {
        return context.memory().reserved();
    }

    Receipt finish() throws IOException {
        awaitWholeFiles(0);
        return new Receipt(parts);
    }

    @Override
    public void close() throws IOException {
        // The staging folder is deleted next, so nothing may still write there.
        while (!wholeFiles.isEmpty()) {
            try {
                awaitWholeFiles(0);
            } catch (IOException | RuntimeException afterFailure) {
                // Only a write that has already failed leaves any.
            }
        }
        IOException failure = null;
        for (FileOutput<?> file : open.values()) {
            try {
                file.close();
            } catch (IOException e) {
                failure = failure == null ? e : failure;
            }
        }
        open.clear();
        if (failure != null) {
            throw failure;
        }
    }

    private String newPart(String partition) {
        String staged = staging + "-" + parts.size() / 2;
        parts.addAll(List.of(partition, staged));
        return staged;
    }

    private FileOutput<?> create(String staged, TaskContext lent) throws IOException {
        return FileOutput.open(target.file(), staged, target.format(), type, lent);
    }

    private static <P> void writeAll(FileOutput<P> file, Batch batch) throws IOException {
        file.append(file.prepare(batch));
        file.finish();
    }

    private void awaitWholeFiles(int mostLeft) throws IOException {
        while (wholeFiles.size() > mostLeft) {
            Optional<IOException> failure = wholeFiles.remove().get();
            if (failure.isPresent()) {
                throw failure.get();
            }
        }
    }

    private <P> Append encode(FileOutput<P> file, Batch batch) {
        Supplier<P> prepared = job.fork(() -> file.prepare(batch));
        return () -> file.append(prepared.get());
    }

    private void drainTo(int most) throws IOException {
        while (encoding.size() > most) {
            encoding.remove().run();
        }
    }

    private interface Append {
        void run() throws IOException;
    }

    private record Shared(TaskContext job, MemoryBudget memory) implements TaskContext {
        @Override
        public BatchStore newStore() {
            return job.newStore();
        }

        @Override
        public int threads() {
            return job.threads();
        }

        @Override
        public <T> Supplier<T> fork(Supplier<T> work) {
            return job.fork(work);
        }

        @Override
        public void countSkippedLines(long lines) {
            job.countSkippedLines(lines);
        }
    }
}
