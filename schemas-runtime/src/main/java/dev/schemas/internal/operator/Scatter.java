package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.SpillFile;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.key.Buckets;
import dev.schemas.type.RowType;
import dev.schemas.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Spills rows into parts, keeping their order within each. Every step that outgrows its memory does this and then works
 * part by part, scattering again where a part is still too large. Safe on any thread.
 */
final class Scatter {
    private static final int MOST_PARTS = 128;
    private static final long LEAST_PIECE_BYTES = 16 << 10;

    private final RowType type;
    private final Workers workers;
    private final SpillFile file;
    private final Function<Batch, Buckets> router;
    private final List<List<Part.Piece>> parts;
    private final Deque<Supplier<List<Part.Piece>>> pending = new ArrayDeque<>();
    private List<Batch> buffer = new ArrayList<>();
    private long buffered;

    /** Takes the function that says which of a batch's rows go to which part. */
    Scatter(RowType type, Workers workers, int partCount, Function<Batch, Buckets> router) {
        this.type = type;
        this.workers = workers;
        this.file = workers.newSpillFile();
        this.router = router;
        this.parts = Stream.<List<Part.Piece>>generate(ArrayList::new)
                .limit(partCount)
                .toList();
        workers.useThreads();
    }

    /** Scatters by the hash of the columns from {@code from} up to {@code to}. Each {@code depth} hashes differently. */
    static Scatter byHash(RowType type, Workers workers, int from, int to, int depth) {
        int count = partCount(workers);
        return new Scatter(
                type,
                workers,
                count,
                batch -> Buckets.byHash(batch.columns().subList(from, to), batch.size(), count, depth + 1L));
    }

    /** Returns as many parts as leave pieces that are worth a write. */
    static int partCount(Workers workers) {
        return (int) Math.max(4, Math.min(MOST_PARTS, bufferBytes(workers) / LEAST_PIECE_BYTES));
    }

    private static long bufferBytes(Workers workers) {
        return Math.min(16L << 20, workers.memory().limit() / 16 / workers.threads());
    }

    synchronized void add(Batch batch) {
        buffer.add(batch);
        buffered += batch.columns().stream().mapToLong(Vector::flatBytes).sum();
        if (buffered >= bufferBytes(workers)) {
            flush(workers.threads());
        }
    }

    /** Returns all parts, empty ones too. Their room on disk is given back by {@link #close}, or with the job. */
    synchronized List<Part> finish() {
        flush(0);
        return parts.stream().map(Part::new).toList();
    }

    void close() {
        file.close();
    }

    private void flush(int mostPending) {
        List<Batch> batches = buffer;
        buffer = new ArrayList<>();
        buffered = 0;
        if (!batches.isEmpty()) {
            pending.add(workers.forkAlone(() -> write(Batch.concat(type, batches))));
        }
        while (pending.size() > mostPending) {
            List<Part.Piece> pieces = pending.remove().get();
            for (int part = 0; part < pieces.size(); part++) {
                if (pieces.get(part).rows() > 0) {
                    parts.get(part).add(pieces.get(part));
                }
            }
        }
    }

    private List<Part.Piece> write(Batch batch) {
        Buckets buckets = router.apply(batch);
        return IntStream.range(0, buckets.count())
                .mapToObj(buckets::rowsOf)
                .map(rows -> {
                    Batch piece = batch.gather(rows, rows.length);
                    return new Part.Piece(
                            rows.length == 0 ? () -> piece : file.add(type, piece), rows.length, piece.bytes());
                })
                .toList();
    }
}
