package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.error.DataException;
import dev.schemas.io.Chunk;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** A part of what a leaf of a task reads. */
sealed interface Input extends Serializable {
    /** Returns, on an executor, the split that reads it. */
    Split split();

    /** An input that is a partition of one of Spark's collections. */
    sealed interface OfSpark extends Input {
        RDD<?> rdd();

        Partition partition();
    }

    /** A split of one of the job's sources. */
    record Stored(Split split) implements Input {}

    /** A partition of a user's {@code Dataset}. */
    record Foreign(RDD<InternalRow> rdd, Partition partition, SparkRowReader reader) implements OfSpark {
        @Override
        public Split split() {
            return reader.split(
                    DatasetSource.NAME + ", partition " + partition.index(),
                    () -> CollectionConverters.asJava(rdd.iterator(partition, org.apache.spark.TaskContext.get())));
        }
    }

    /**
     * What a shuffle holds for one target.
     *
     * @param tasks how many of the tasks that wrote to the shuffle count
     * @param rows how many rows those said that they sent
     */
    record Shuffled(RDD<Tuple2<Long, byte[]>> rdd, Partition partition, RowType type, int tasks, long rows)
            implements OfSpark, Split {
        @Override
        public Split split() {
            return this;
        }

        @Override
        public String name() {
            return "Spark's shuffle";
        }

        @Override
        public SplitReader open(TaskContext context) {
            Iterator<Batch> batches = batches();
            return new SplitReader() {
                @Override
                public @Nullable Chunk next() {
                    return batches.hasNext() ? Chunk.of(List.of(batches.next()).iterator()) : null;
                }

                @Override
                public void close() {}
            };
        }

        /** Spark may have run a task again since it was counted, and positions and reports rest on the count. */
        Iterator<Batch> batches() {
            Iterator<Tuple2<Long, byte[]>> pieces =
                    CollectionConverters.asJava(rdd.iterator(partition, org.apache.spark.TaskContext.get())
                            .filter(piece -> PieceKeys.task(piece._1()) < tasks));
            return new Iterator<>() {
                private long seen;

                @Override
                public boolean hasNext() {
                    boolean more = pieces.hasNext();
                    if (!more && seen != rows) {
                        throw changed();
                    }
                    return more;
                }

                @Override
                public Batch next() {
                    Batch batch = BatchCodec.decode(type, pieces.next()._2());
                    seen += batch.size();
                    if (seen > rows) {
                        throw changed();
                    }
                    return batch;
                }
            };
        }

        private static DataException changed() {
            return new DataException(
                    "Spark ran a task again, and it gave other rows than before; a source changed during the"
                            + " job, or a lambda keeps other rows or gives other keys each time that it runs");
        }
    }
}
