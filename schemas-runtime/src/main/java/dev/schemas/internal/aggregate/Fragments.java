package dev.schemas.internal.aggregate;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.type.RowType;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Cuts a batch of states, whose lists may be of any length, into small batches that merge to the same states. */
final class Fragments {
    private static final int BYTES = Batch.TARGET_BYTES / 4;

    private final Batch states;
    private final RowType stateRow;
    private final int keyCount;
    private final List<Listing> listings = new ArrayList<>();

    /** A column whose states list values. */
    private record Listing(int column, Holding holding, ListVector lists, long bytesPerValue) {
        int length(int row) {
            return lists.offsets()[row + 1] - lists.offsets()[row];
        }
    }

    Fragments(Batch states, RowType stateRow, List<Aggregator> aggregators) {
        this.states = states;
        this.stateRow = stateRow;
        this.keyCount = stateRow.size() - aggregators.size();
        for (int column = keyCount; column < stateRow.size(); column++) {
            Holding holding = aggregators.get(column - keyCount).holding();
            if (holding != null) {
                ListVector lists = Holding.listsOf(states.column(column));
                Vector values = lists.elements();
                listings.add(new Listing(column, holding, lists, 1 + values.flatBytes() / Math.max(1, values.size())));
            }
        }
    }

    void sendTo(Consumer<Batch> out) {
        int from = 0;
        long bytes = 0;
        for (int row = 0; row < states.size() && !listings.isEmpty(); row++) {
            long own = 0;
            for (Listing listing : listings) {
                own += listing.length(row) * listing.bytesPerValue();
            }
            if (bytes + own > BYTES && from < row) {
                out.accept(states.slice(from, row));
                from = row;
                bytes = 0;
            }
            if (own > BYTES) {
                cut(row, out);
                from = row + 1;
            } else {
                bytes += own;
            }
        }
        if (from < states.size()) {
            out.accept(states.slice(from, states.size()));
        }
    }

    /** Goes through one list after the other, so that with many aggregates each fragment still has long runs of a few. */
    private void cut(int row, Consumer<Batch> out) {
        Origins origins = states.origins().gather(new int[] {row}, 1);
        List<Vector> empty = IntStream.range(0, stateRow.size())
                .mapToObj(i -> i < keyCount
                        ? states.column(i).slice(row, row + 1)
                        : ConstantVector.nulls(stateRow.field(i).type(), 1))
                .toList();
        Set<Integer> listed = listings.stream().map(Listing::column).collect(Collectors.toSet());
        List<Vector> columns = IntStream.range(0, stateRow.size())
                .mapToObj(i ->
                        listed.contains(i) ? empty.get(i) : states.column(i).slice(row, row + 1))
                .collect(Collectors.toCollection(ArrayList::new));
        long room = BYTES;
        for (Listing listing : listings) {
            int end = listing.lists().offsets()[row + 1];
            for (int from = end - listing.length(row); from < end; ) {
                if (room <= 0) {
                    out.accept(new Batch(1, columns, origins));
                    columns = new ArrayList<>(empty);
                    room = BYTES;
                }
                int count = (int) Math.min(end - from, 1 + room / listing.bytesPerValue());
                columns.set(
                        listing.column(),
                        listing.holding().stateOf(listing.lists().elements().slice(from, from + count)));
                room -= count * listing.bytesPerValue();
                from += count;
            }
        }
        out.accept(new Batch(1, columns, origins));
    }
}
