package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.io.TaskContext;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers batches to make one of them all or, once they outgrow the memory budget, hands them on to be spilled. */
final class HeldRows {
    private static final long MOST_ROWS = 1L << 28;
    private static final long MOST_COLUMN_BYTES = 1L << 30;

    private final Keyed columns;
    private final Reservation memory;
    private final int workBytesPerRow;
    private final Function<List<Batch>, Consumer<Batch>> spiller;
    private final Deque<Batch> batches = new ArrayDeque<>();
    private final long[] columnBytes;
    private @Nullable Consumer<Batch> spill;
    private long rows;

    /**
     * Reserves {@code workBytesPerRow} for each row beside its columns.
     *
     * @param spiller shown the batches so far, gives what takes them and all later ones
     */
    HeldRows(Keyed columns, Reservation memory, int workBytesPerRow, Function<List<Batch>, Consumer<Batch>> spiller) {
        this.columns = columns;
        this.memory = memory;
        this.workBytesPerRow = workBytesPerRow;
        this.spiller = spiller;
        this.columnBytes = new long[columns.type().size()];
    }

    void add(Batch batch) {
        if (batch.size() == 0) {
            return;
        }
        if (spill != null) {
            spill.accept(batch);
            return;
        }
        batches.add(batch);
        rows += batch.size();
        long bytes = (long) workBytesPerRow * batch.size();
        boolean fitsArrays = rows < MOST_ROWS;
        for (int i = 0; i < columnBytes.length; i++) {
            long size = columns.sameAs().get(i) == i ? batch.column(i).flatBytes() : 0;
            columnBytes[i] += size;
            fitsArrays &= columnBytes[i] < MOST_COLUMN_BYTES;
            // Twice, since the batches and their concatenation exist together for a moment.
            bytes += 2 * size;
        }
        if (!(fitsArrays && memory.tryAdd(bytes)) && rows > 1) {
            Consumer<Batch> taker = spiller.apply(List.copyOf(batches));
            spill = taker;
            while (!batches.isEmpty()) {
                taker.accept(batches.remove());
            }
            rows = 0;
            memory.close();
        }
    }

    /** Returns the number of rows in memory. */
    long rows() {
        return rows;
    }

    /** Returns all rows as one batch. Their memory stays reserved. */
    Batch concat(TaskContext context) {
        List<Supplier<Vector>> joined = new ArrayList<>();
        for (int i = 0; i < columnBytes.length; i++) {
            int column = i;
            int same = columns.sameAs().get(i);
            List<Vector> parts =
                    batches.stream().map(batch -> batch.column(column)).toList();
            joined.add(
                    same == i
                            ? context.fork(() -> DictionaryVector.concat(
                                    columns.type().field(column).type(), parts))
                            : joined.get(same));
        }
        Batch all = new Batch(
                Math.toIntExact(rows),
                joined.stream().map(Supplier::get).toList(),
                Origins.concat(List.copyOf(batches)));
        batches.clear();
        Arrays.fill(columnBytes, 0);
        rows = 0;
        return all;
    }
}
