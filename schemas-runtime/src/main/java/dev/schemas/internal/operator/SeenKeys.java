package dev.schemas.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.internal.plan.Unique;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys that came before. While they fit in memory it answers batch by batch. After that it spills them by hash,
 * and answers for many batches together. A key with a null in it is never a repeat.
 */
final class SeenKeys implements AutoCloseable {
    private final Keyed columns;
    private final int width;
    private final Workers workers;
    private final Reservation memory;
    private final List<Batch> held = new ArrayList<>();
    private final UnaryOperator<Batch> numberer = RowOperators.numberer();
    private KeyTable table = new KeyTable();
    private long heldBytes;
    private @Nullable Scatter scatter;
    private long deferred;
    private long answered;

    SeenKeys(Unique plan, Workers workers) {
        this.width = plan.key().size();
        this.columns = Keyed.of(new RowType(plan.key().stream()
                        .map(term -> Field.optional("key", term.type()))
                        .toList()))
                .numbered();
        this.workers = workers;
        this.memory = new Reservation(workers.memory(), plan.step());
    }

    /** Tells whether further keys must go to {@link #defer}, and not to {@link #add}. */
    boolean hasSpilled() {
        return scatter != null;
    }

    /** Adds a batch of keys, and returns the rows that are repeats. */
    int[] add(Batch keys) {
        boolean[] repeated = repeatsIn(table, keys);
        int[] fresh = Selections.where(repeated, false, keys.size());
        Batch kept = new Batch(
                fresh.length,
                keys.columns().stream()
                        .map(column -> column.gather(fresh, fresh.length).flat())
                        .toList(),
                Origins.rows("the keys", 1));
        held.add(kept);
        heldBytes += kept.bytes();
        if (!memory.tryResize(table.bytes() + heldBytes)) {
            table = new KeyTable();
            scatter = Scatter.byHash(columns, workers, 0, width, 0, null);
            held.forEach(this::defer);
            answered = deferred;
            held.clear();
            memory.close();
        }
        return Arrays.stream(Selections.where(repeated, true, keys.size()))
                .filter(row -> isWhole(keys, row))
                .toArray();
    }

    /** Adds a batch of keys, and returns the number of its first row. */
    long defer(Batch keys) {
        int[] whole = IntStream.range(0, keys.size())
                .filter(row -> isWhole(keys, row))
                .toArray();
        requireNonNull(scatter).add(numberer.apply(keys).gather(whole, whole.length));
        deferred += keys.size();
        return deferred - keys.size() + 1;
    }

    /**
     * Hands over the repeats among the keys that were deferred since the last call, with their numbers as a last column.
     * They come in no order, and some may come twice.
     */
    void findRepeats(Consumer<Batch> repeats) {
        if (scatter != null && deferred > answered) {
            scatter.finish().forEach(part -> findRepeats(part, 1, repeats));
            answered = deferred;
        }
    }

    private void findRepeats(Part part, int depth, Consumer<Batch> repeats) {
        boolean fitted = findInMemory(part, repeats);
        memory.close();
        if (!fitted) {
            Scatter again = Scatter.byHash(columns, workers, 0, width, depth, null);
            part.pieces().forEach(piece -> again.add(piece.batch().get()));
            again.finish().forEach(smaller -> findRepeats(smaller, depth + 1, repeats));
            again.close();
        }
    }

    private boolean findInMemory(Part part, Consumer<Batch> repeats) {
        KeyTable seen = new KeyTable();
        for (Part.Piece piece : part.pieces()) {
            workers.checkAlive();
            Batch batch = piece.batch().get();
            LongVector numbers = batch.column(width).asLongs();
            int[] rows = Arrays.stream(Selections.where(repeatsIn(seen, batch), true, batch.size()))
                    .filter(row -> numbers.get(row) > answered)
                    .toArray();
            if (rows.length > 0) {
                repeats.accept(batch.gather(rows, rows.length));
            }
            if (!memory.tryResize(seen.bytes()) && seen.size() > 1) {
                return false;
            }
        }
        return true;
    }

    private boolean[] repeatsIn(KeyTable seen, Batch keys) {
        int next = seen.size();
        int[] ids = seen.add(keys.columns().subList(0, width), keys.size());
        boolean[] repeated = new boolean[ids.length];
        for (int row = 0; row < ids.length; row++) {
            repeated[row] = ids[row] != next;
            next += repeated[row] ? 0 : 1;
        }
        return repeated;
    }

    private boolean isWhole(Batch keys, int row) {
        for (int i = 0; i < width; i++) {
            if (keys.column(i).isNull(row)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() {
        memory.close();
        if (scatter != null) {
            scatter.close();
        }
    }
}
