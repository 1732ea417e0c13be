package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.batch.Origins;
import dev.schemas.type.RowType;
import dev.schemas.vector.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Keeps each task's rows as they are, in a target of its own.
 *
 * @param sampled the columns of which an even sample goes to the driver
 * @param sampleRows the least size of that sample, and half of the greatest, if the task has as many rows
 */
record Hold(RowType type, BitSet used, int targets, List<Integer> sampled, int sampleRows) implements Exit {
    static Hold of(Rows rows) {
        return new Hold(rows.type(), rows.used(), rows.tasks().size(), List.of(), 0);
    }

    Hold sampling(List<Integer> columns, int rows) {
        return new Hold(type, used, targets, columns, rows);
    }

    RowType sampleType() {
        return new RowType(sampled.stream().map(type::field).toList());
    }

    @Override
    public Outlet open(TaskRun task) {
        return new Outlet() {
            private Batch sample = Batch.concat(sampleType(), List.of());
            private long stride = 1;
            private long seen;

            @Override
            public void add(Batch batch) {
                task.send(task.index(), Scatter.without(used, type, batch));
                if (!sampled.isEmpty()) {
                    sample(batch.withColumns(sampled.stream().map(batch::column).toList()));
                }
            }

            private void sample(Batch keys) {
                Batch picked = every(stride, Math.floorMod(-seen, stride), keys);
                seen += keys.size();
                if (picked.size() > 0) {
                    List<Vector> columns =
                            Batch.concat(sampleType(), List.of(sample, picked)).columns();
                    sample = new Batch(sample.size() + picked.size(), columns, Origins.rows("the sample", 1));
                }
                while (sample.size() > 2 * sampleRows) {
                    sample = every(2, 0, sample);
                    stride *= 2;
                }
            }

            @Override
            public Tally.Result finish() {
                return new Tally.Sample(BatchCodec.encode(sample));
            }
        };
    }

    private static Batch every(long stride, long first, Batch batch) {
        int[] rows = LongStream.iterate(first, row -> row < batch.size(), row -> row + stride)
                .mapToInt(row -> (int) row)
                .toArray();
        return batch.gather(rows, rows.length);
    }
}
