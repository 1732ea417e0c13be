package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.SpillFile;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.key.Buckets;
import dev.schemas.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spills rows into parts, keeping their order within each. Every step that outgrows its memory does this and then works
 * part by part, scattering again where a part is still too large. Safe on any thread.
 */
final class Scatter {
    private static final int MOST_PARTS = 128;
    private static final long LEAST_PIECE_BYTES = 16 << 10;
    private static final long BYTES_OF_ORIGIN = 8;

    private final Keyed columns;
    private final Workers workers;
    private final SpillFile file;
    private final Function<Batch, Buckets> router;
    private final List<List<Part.Piece>> parts;
    private final Deque<Supplier<List<List<Part.Piece>>>> pending = new ArrayDeque<>();
    private List<Batch> buffer = new ArrayList<>();
    private long buffered;

    /** Takes the function that says which of a batch's rows go to which part. */
    Scatter(Keyed columns, Workers workers, int partCount, Function<Batch, Buckets> router) {
        this.columns = columns;
        this.workers = workers;
        this.file = workers.newSpillFile();
        this.router = router;
        this.parts = Stream.<List<Part.Piece>>generate(ArrayList::new)
                .limit(partCount)
                .toList();
        workers.useThreads();
    }

    /**
     * Scatters by the hash of the columns from {@code from} up to {@code to}. Each {@code depth} hashes differently.
     *
     * @param lone the key, if any, whose rows make up the last part; without one that part is empty
     */
    static Scatter byHash(Keyed columns, Workers workers, int from, int to, int depth, @Nullable LoneKey lone) {
        int count = partCount(workers);
        return new Scatter(columns, workers, count + 1, batch -> {
            List<Vector> keys = batch.columns().subList(from, to);
            return lone == null
                    ? Buckets.byHash(keys, batch.size(), count, depth + 1L)
                    : lone.route(keys, batch.size(), count, depth + 1L);
        });
    }

    /** Returns as many parts as leave pieces that are worth a write. */
    static int partCount(Workers workers) {
        return (int) Math.max(4, Math.min(MOST_PARTS, bufferBytes(workers) / LEAST_PIECE_BYTES));
    }

    private static long bufferBytes(Workers workers) {
        return Math.min(16L << 20, workers.memory().limit() / 16 / workers.threads());
    }

    synchronized void add(Batch batch) {
        Batch thinned = columns.thinned(batch);
        buffer.add(thinned);
        buffered += BYTES_OF_ORIGIN * batch.size()
                + thinned.columns().stream().mapToLong(Vector::flatBytes).sum();
        if (buffered >= bufferBytes(workers)) {
            flush(workers.threads());
        }
    }

    /** Returns all parts so far, empty ones too. Their room on disk is given back by {@link #close}, or with the job. */
    synchronized List<Part> finish() {
        flush(0);
        return parts.stream().map(pieces -> new Part(List.copyOf(pieces))).toList();
    }

    void close() {
        file.close();
    }

    private void flush(int mostPending) {
        List<Batch> batches = buffer;
        buffer = new ArrayList<>();
        buffered = 0;
        if (!batches.isEmpty()) {
            pending.add(workers.forkAlone(() -> write(Batch.concat(columns.type(), batches))));
        }
        while (pending.size() > mostPending) {
            List<List<Part.Piece>> pieces = pending.remove().get();
            for (int part = 0; part < pieces.size(); part++) {
                parts.get(part).addAll(pieces.get(part));
            }
        }
    }

    private List<List<Part.Piece>> write(Batch thinned) {
        Buckets buckets = router.apply(columns.restored(thinned));
        int most = thinned.rowsPerBatch();
        List<List<Part.Piece>> written = new ArrayList<>();
        for (int part = 0; part < buckets.count(); part++) {
            List<Part.Piece> pieces = new ArrayList<>(1);
            int end = buckets.starts()[part + 1];
            for (int from = buckets.starts()[part]; from < end; from += most) {
                int[] rows = Arrays.copyOfRange(buckets.rows(), from, Math.min(end, from + most));
                pieces.add(Part.Piece.store(file, columns, thinned.gather(rows, rows.length)));
            }
            written.add(pieces);
        }
        return written;
    }
}
