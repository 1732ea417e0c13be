package dev.schemas.parquet.internal.read;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.file.RandomInput;
import dev.schemas.io.BatchStore;
import dev.schemas.io.Chunk;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.type.RowType;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a row group whose pages, one of each column, do not fit in memory together. It decodes a band of columns at a
 * time into a store, and then puts each batch together from there.
 */
final class BandReader implements SplitReader {
    private static final long LEAST_ROOM = 16 << 20;

    private final RowGroupSplit split;
    private final RandomInput input;
    private final BatchStore store;
    private final List<RowGroupSplit> bands;
    private final int batchRows;
    private @Nullable Deque<Stored> batches;

    /** One batch: what each band has of it, and the faults that they found. */
    private record Stored(List<Supplier<Batch>> bands, Origins origins, BatchFaults faults) {}

    private BandReader(
            RowGroupSplit split, RandomInput input, BatchStore store, List<RowGroupSplit> bands, int batchRows) {
        this.split = split;
        this.input = input;
        this.store = store;
        this.bands = bands;
        this.batchRows = batchRows;
    }

    /** Returns a reader if the pages need more than a quarter of the job's memory. */
    static Optional<SplitReader> ifNeeded(RowGroupSplit split, RandomInput input, TaskContext context)
            throws IOException {
        long room = Math.max(LEAST_ROOM, context.memory().limit() / 4);
        ReadPlan plan = split.plan();
        if (plan.columns().size() < 2 || 3 * split.bytesPerRow() * (double) split.rows() <= (double) room) {
            return Optional.empty();
        }
        List<RowGroupSplit> bands = new ArrayList<>();
        long all = 0;
        long held = 0;
        double expanded = 0;
        int firstColumn = 0;
        int firstLeaf = 0;
        int leafCount = 0;
        for (int column = 0; column < plan.columns().size(); column++) {
            for (Shape.Leaf leaf : plan.columns().get(column).leaves()) {
                PageScanner.Survey survey = survey(split, input, leaf, leafCount++);
                all += survey.heldBytes();
                held += survey.heldBytes();
                expanded += survey.expandedBytes();
            }
            if (held > room / 2 || column + 1 == plan.columns().size()) {
                bands.add(new RowGroupSplit(
                        plan.withColumns(firstColumn, column + 1),
                        split.firstRow(),
                        split.rows(),
                        split.places().subList(firstLeaf, leafCount)));
                firstColumn = column + 1;
                firstLeaf = leafCount;
                held = 0;
            }
        }
        return all <= room || bands.size() < 2
                ? Optional.empty()
                : Optional.of(new BandReader(split, input, context.newStore(), bands, split.batchRows(expanded)));
    }

    private static PageScanner.Survey survey(RowGroupSplit split, RandomInput input, Shape.Leaf leaf, int index)
            throws IOException {
        try {
            return PageScanner.survey(
                    input, split.places().get(index), leaf, split.plan().options());
        } catch (RuntimeException e) {
            throw Unreadable.at(ReadPlan.place(split.plan().file(), leaf), e);
        }
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        batches = batches != null ? batches : new ArrayDeque<>(storeBands());
        // Binding leaves its batch with the faults, so these must not be kept.
        Stored stored = batches.poll();
        if (stored == null) {
            return null;
        }
        return Chunk.of(rejects -> {
            List<Vector> columns = stored.bands().stream()
                    .flatMap(band -> band.get().columns().stream())
                    .toList();
            return split.plan()
                    .binding()
                    .apply(new Batch(columns.get(0).size(), columns, stored.origins()), stored.faults(), rejects);
        });
    }

    private List<Stored> storeBands() throws IOException {
        List<Stored> all = new ArrayList<>();
        for (RowGroupSplit band : bands) {
            RowType type =
                    new RowType(band.plan().columns().stream().map(Shape::field).toList());
            RowGroupReader reader = new RowGroupReader(band, input, batchRows);
            int index = 0;
            for (RowChunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                for (; chunk.hasRows(); index++) {
                    if (index == all.size()) {
                        Origins origins = chunk.nextOrigins();
                        all.add(new Stored(new ArrayList<>(), origins, new BatchFaults(origins)));
                    }
                    all.get(index)
                            .bands()
                            .add(store.add(
                                    type, chunk.nextUnbound(all.get(index).faults())));
                }
            }
        }
        return all;
    }

    @Override
    public void close() throws IOException {
        try (store) {
            input.close();
        }
    }
}
