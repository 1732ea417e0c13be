package dev.schemas.internal.step;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.internal.data.Shape;
import dev.schemas.internal.operator.RowOperators;
import dev.schemas.io.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives the results of a function for each row of one batch. A row gives all its results or, if any is bad, none. */
final class FlatMapping<T, R> implements Chunk {
    private final Batch batch;
    private final Shape<T> from;
    private final Shape<R> to;
    private final Function<? super T, ? extends Iterable<? extends R>> function;
    private final BatchFaults undecoded;
    private final List<T> records;
    private int row;

    FlatMapping(
            Batch batch, Shape<T> from, Shape<R> to, Function<? super T, ? extends Iterable<? extends R>> function) {
        this.batch = batch;
        this.from = from;
        this.to = to;
        this.function = function;
        this.undecoded = RowOperators.faultsOf(from.rowType(), batch);
        this.records = from.codec().decode(batch.columns(), batch.size(), undecoded);
    }

    @Override
    public @Nullable Batch next(Rejects rejects) {
        if (row == batch.size()) {
            return null;
        }
        if (row == 0) {
            undecoded.sendTo(rejects);
        }
        BatchFaults faults = RowOperators.faultsOf(from.rowType(), batch);
        List<R> results = new ArrayList<>();
        IntStream.Builder parentList = IntStream.builder();
        for (; row < batch.size() && results.size() < Batch.TARGET_ROWS; row++) {
            try {
                for (R result : undecoded.isBad(row) ? List.<R>of() : function.apply(records.get(row))) {
                    results.add(result);
                    parentList.add(row);
                }
            } catch (RuntimeException e) {
                from.reportThrown(row, e, faults);
            }
        }
        int[] parents = parentList.build().toArray();
        Batch all = new Batch(
                parents.length,
                to.encode(results, faults.through(i -> parents[i])),
                batch.origins().gather(parents, parents.length));
        faults.sendTo(rejects);
        int[] good = IntStream.range(0, parents.length)
                .filter(i -> !faults.isBad(parents[i]))
                .toArray();
        return all.keep(good);
    }
}
