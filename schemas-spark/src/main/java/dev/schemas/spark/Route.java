package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.key.Hashes;
import dev.schemas.type.RowType;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Says to which target of a shuffle each row goes. It depends on the row and its task alone, never on its place. */
sealed interface Route extends Serializable {
    int targets();

    /** Lists a batch's rows by target. A row may have none. */
    Buckets route(Batch batch, int task);

    /** What becomes of a row with a null in its key. */
    enum Nulls {
        HASHED,
        /** It matches nothing, so any target will do, and one must not get them all. */
        SPREAD,
        DROPPED
    }

    /** Brings equal keys together. They are the columns from {@code from} up to {@code to}. */
    record ByHash(int from, int to, Nulls nulls, int targets) implements Route {
        /** Unlike those by which a task goes on to divide its own rows. */
        private static final long SEED = -2;

        @Override
        public Buckets route(Batch batch, int task) {
            List<Vector> keys = batch.columns().subList(from, to);
            int[] targetOf = Buckets.numbers(Hashes.of(keys, batch.size(), SEED), targets);
            for (Vector key : nulls == Nulls.HASHED ? List.<Vector>of() : keys) {
                boolean[] absent = key.nulls();
                for (int row = 0; absent != null && row < targetOf.length; row++) {
                    if (absent[row]) {
                        targetOf[row] = nulls == Nulls.DROPPED ? -1 : task % targets;
                    }
                }
            }
            return Buckets.of(targetOf, targetOf.length, targets);
        }
    }

    /** Returns each row to the task that a column of tags names. */
    record Back(int column, int targets) implements Route {
        private static final int ROW_BITS = 40;

        static long firstTag(int task) {
            return (long) task << ROW_BITS;
        }

        @Override
        public Buckets route(Batch batch, int task) {
            LongVector tags = batch.column(column).asLongs();
            int[] targetOf = new int[batch.size()];
            Arrays.setAll(targetOf, row -> (int) (tags.get(row) >>> ROW_BITS));
            return Buckets.of(targetOf, targetOf.length, targets);
        }
    }

    /**
     * Divides rows at bounds of their sort keys. The task is a last key, which divides a key that many rows have and keeps
     * the sort stable.
     *
     * @param bounds an encoded batch of the keys and a task
     */
    record ByRange(List<Integer> keys, List<Boolean> descending, RowType boundType, byte[] bounds, int targets)
            implements Route {
        static List<Vector> withTask(List<Vector> keys, int size, int task) {
            Vector tasks = new ConstantVector(size, new LongVector(1, new long[] {task}, null));
            return Stream.concat(keys.stream(), Stream.of(tasks)).toList();
        }

        @Override
        public Buckets route(Batch batch, int task) {
            Batch keyed =
                    batch.withColumns(withTask(keys.stream().map(batch::column).toList(), batch.size(), task));
            Batch both = Batch.concat(boundType, List.of(BatchCodec.decode(boundType, bounds), keyed));
            return Buckets.byRange(both.columns(), descending, targets - 1, batch.size());
        }
    }
}
