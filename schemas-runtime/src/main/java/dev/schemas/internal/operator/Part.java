package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.SpillFile;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.io.Chunk;
import dev.schemas.type.RowType;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Spilled rows that belong together, as pieces in their order. */
record Part(List<Piece> pieces) {
    /** One stored batch. */
    record Piece(Supplier<Batch> batch, int rows, long bytes) {
        static Piece store(SpillFile file, Keyed columns, Batch batch) {
            Batch thinned = columns.thinned(batch);
            Supplier<Batch> stored = file.add(columns.type(), thinned);
            return new Piece(
                    () -> columns.restored(stored.get()),
                    batch.size(),
                    thinned.columns().stream().mapToLong(Vector::flatBytes).sum());
        }
    }

    long rows() {
        return pieces.stream().mapToLong(Piece::rows).sum();
    }

    long bytes() {
        return pieces.stream().mapToLong(Piece::bytes).sum();
    }

    /** Cuts the part into consecutive ones of about a size. */
    List<Part> cut(long bytes) {
        List<Part> parts = new ArrayList<>();
        long size = 0;
        for (int from = 0, to = 1; to <= pieces.size(); to++) {
            size += pieces.get(to - 1).bytes();
            if (size >= bytes || to == pieces.size()) {
                parts.add(new Part(pieces.subList(from, to)));
                from = to;
                size = 0;
            }
        }
        return parts;
    }

    /** Reads the rows back as one batch. */
    Batch concat(RowType type) {
        return Batch.concat(
                type, pieces.stream().map(piece -> piece.batch().get()).toList());
    }

    /** Reads the rows back, in parallel. */
    Pipe read(StepCounts step) {
        Iterator<Chunk> chunks = cut(Batch.TARGET_BYTES / 4).stream()
                .map(part -> Chunk.of(
                        part.pieces.stream().map(piece -> piece.batch().get()).iterator()))
                .iterator();
        return Pipe.of(Feed.of(chunks, () -> {}), step);
    }
}
