package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.OrderedFeed;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.engine.SpillFile;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.key.Hashes;
import dev.schemas.internal.plan.Pick;
import dev.schemas.io.Chunk;
import dev.schemas.type.RowType;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Keeps rows by their index, and stops its input after the last that can be kept. */
final class PickOperator implements OrderedFeed.Step {
    private final Pick.Rows rows;
    private long seen;
    private int lastOrdinal = -1;

    private PickOperator(Pick.Rows rows) {
        this.rows = rows;
    }

    static OrderedFeed.Step of(Pick pick, Workers workers) {
        return pick.rows() instanceof Pick.Last last
                ? new Tail(pick, last.count(), workers)
                : new PickOperator(pick.rows());
    }

    @Override
    public Chunk take(Batch batch) {
        long first = seen;
        int count = (int) Math.min(batch.size(), rows.end() - first);
        seen += count;
        lastOrdinal = batch.origins().ordinal(count - 1);
        return Chunk.of(rejects -> {
            if (rows instanceof Pick.Range range) {
                return batch.slice((int) Math.min(count, Math.max(0, range.from() - first)), count);
            }
            int[] kept =
                    IntStream.range(0, count).filter(row -> keeps(first + row)).toArray();
            return batch.gather(kept, kept.length);
        });
    }

    private boolean keeps(long index) {
        return rows instanceof Pick.Sample sample
                ? (double) (Hashes.mix(Hashes.mix(sample.seed() + 1) + sample.start() + index) >>> 11) * 0x1p-53
                        < sample.fraction()
                : Collections.binarySearch(((Pick.Listed) rows).indexes(), index) >= 0;
    }

    @Override
    public OptionalInt stoppedAt() {
        return seen >= rows.end() ? OptionalInt.of(lastOrdinal) : OptionalInt.empty();
    }

    /** Holds just the batches that the last rows are in, on disk where they do not fit. */
    private static final class Tail implements OrderedFeed.Step {
        private final RowType type;
        private final long wanted;
        private final Reservation memory;
        private final SpillFile file;
        private final Deque<Held> held = new ArrayDeque<>();
        private long rows;

        private record Held(Supplier<Batch> batch, int rows, long reserved) {}

        Tail(Pick plan, long wanted, Workers workers) {
            this.type = plan.rowType();
            this.wanted = wanted;
            this.memory = new Reservation(workers.memory(), plan.step());
            this.file = workers.newSpillFile();
        }

        @Override
        public Chunk take(Batch batch) {
            rows += batch.size();
            while (!held.isEmpty() && rows - held.element().rows() >= wanted) {
                rows -= held.element().rows();
                memory.tryAdd(-held.remove().reserved());
            }
            held.add(
                    memory.tryAdd(batch.bytes())
                            ? new Held(() -> batch, batch.size(), batch.bytes())
                            : new Held(file.add(type, batch), batch.size(), 0));
            return rejects -> null;
        }

        @Override
        public Chunk end() {
            if (rows > wanted) {
                Batch first = held.remove().batch().get();
                held.addFirst(new Held(() -> first.slice((int) (rows - wanted), first.size()), 0, 0));
            }
            return Chunk.of(held.stream().map(each -> each.batch().get()).iterator());
        }

        @Override
        public void close() {
            memory.close();
            file.close();
        }
    }
}
