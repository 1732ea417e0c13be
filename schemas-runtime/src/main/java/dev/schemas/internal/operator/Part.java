package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.io.Chunk;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Spilled rows that belong together, as pieces in their order. */
record Part(List<Piece> pieces) {
    /** One stored batch. */
    record Piece(Supplier<Batch> batch, int rows, long bytes) {}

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

    /** Reads the rows back, in parallel. */
    Pipe read(StepCounts step) {
        Iterator<Chunk> chunks = cut(Batch.TARGET_BYTES / 4).stream()
                .map(part -> Chunk.of(
                        part.pieces.stream().map(piece -> piece.batch().get()).iterator()))
                .iterator();
        return Pipe.of(Feed.of(chunks, () -> {}), step);
    }
}
