package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.internal.key.Buckets;
import dev.schemas.type.RowType;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sends rows by a route. They are gathered first, so that each target gets batches of a useful size.
 *
 * @param sent the columns that travel, which may leave out those that only the route looks at
 */
record Scatter(RowType type, BitSet used, Route route, List<Integer> sent) implements Exit {
    private static final long MOST_GATHERED = 16 << 20;

    /** Puts constant nulls, which take no room, in the place of the columns that are not wanted. */
    static Batch without(BitSet used, RowType type, Batch batch) {
        return batch.withColumns(IntStream.range(0, type.size())
                .mapToObj(i -> used.get(i)
                        ? batch.column(i)
                        : ConstantVector.nulls(type.field(i).type(), batch.size()))
                .toList());
    }

    /** Returns about how many bytes a batch and its origins take once they have crossed a shuffle. */
    static long weight(Batch batch) {
        return 8L * batch.size()
                + batch.columns().stream().mapToLong(Vector::flatBytes).sum();
    }

    RowType sentType() {
        return new RowType(sent.stream().map(type::field).toList());
    }

    BitSet sentUsed() {
        BitSet wanted = new BitSet();
        IntStream.range(0, sent.size()).filter(i -> used.get(sent.get(i))).forEach(wanted::set);
        return wanted;
    }

    @Override
    public int targets() {
        return route.targets();
    }

    @Override
    public Outlet open(TaskRun task) {
        long most = Math.min(
                Math.min(MOST_GATHERED, task.context().memory().limit() / 16), (long) targets() * Batch.TARGET_BYTES);
        return new Outlet() {
            private final List<Batch> gathered = new ArrayList<>();
            private long bytes;

            @Override
            public void add(Batch batch) {
                Batch wanted = without(used, type, batch);
                gathered.add(wanted);
                bytes += weight(wanted);
                if (bytes >= most) {
                    flush();
                }
            }

            @Override
            public Tally.Result finish() {
                flush();
                return new Tally.Nothing();
            }

            private void flush() {
                if (!gathered.isEmpty()) {
                    send(Batch.concat(type, gathered), task);
                }
                gathered.clear();
                bytes = 0;
            }
        };
    }

    private void send(Batch all, TaskRun task) {
        Buckets buckets = route.route(all, task.index());
        Batch travelling = all.withColumns(sent.stream().map(all::column).toList());
        int most = travelling.rowsPerBatch();
        for (int target = 0; target < buckets.count(); target++) {
            int end = buckets.starts()[target + 1];
            for (int from = buckets.starts()[target]; from < end; from += most) {
                int[] rows = Arrays.copyOfRange(buckets.rows(), from, Math.min(end, from + most));
                task.send(target, travelling.gather(rows, rows.length));
            }
        }
    }
}
