package dev.schemas.spark;

import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.JavaSerializer;
import scala.Tuple2;
import scala.math.Ordering$;
import scala.reflect.ClassTag;

/** Rows that a stage has sent to its targets, where Spark keeps them and makes them again if they are lost. */
record Shuffle(RDD<Tuple2<Long, byte[]>> rdd, RowType type, BitSet used, int targets, int tasks, Tallies tallies) {
    /** Returns the collection that sorts pieces into partitions by their keys. */
    static RDD<Tuple2<Long, byte[]>> of(RDD<Tuple2<Long, byte[]>> pieces, int partitions) {
        // Otherwise the stream of each target would keep its last hundred batches alive.
        JavaSerializer serializer =
                new JavaSerializer(pieces.context().getConf().set("spark.serializer.objectStreamReset", "1"));
        ClassTag<byte[]> bytes = ClassTag.apply(byte[].class);
        return new ShuffledRDD<Long, byte[], byte[]>(
                        pieces, new PieceKeys(partitions), ClassTag.apply(Long.class), bytes, bytes)
                .setSerializer(serializer)
                .setKeyOrdering(Ordering$.MODULE$.comparatorToOrdering(Comparator.<Long>naturalOrder()));
    }

    long bytes(int target) {
        return tallies.sentTo(target).bytes();
    }

    long bytes() {
        return IntStream.range(0, targets).mapToLong(this::bytes).sum();
    }

    /** Returns a task for each range of targets. */
    Rows read(List<Packing.Range> ranges) {
        Link leaf = Rows.leaf(type);
        return Rows.of(
                type,
                used,
                ranges.stream().map(range -> Task.reading(leaf, inputs(range))).toList());
    }

    /** Returns a task for each target, even an empty one. */
    Rows each() {
        return read(IntStream.range(0, targets)
                .mapToObj(target -> new Packing.Range(target, target + 1))
                .toList());
    }

    /** Returns one task that reads all targets in turn. */
    Rows whole() {
        return read(List.of(new Packing.Range(0, targets)));
    }

    private List<Input> inputs(Packing.Range range) {
        return IntStream.range(range.from(), range.to())
                .filter(target -> tallies.sentTo(target).rows() > 0)
                .<Input>mapToObj(target -> new Input.Shuffled(
                        rdd,
                        rdd.partitions()[target],
                        type,
                        tasks,
                        tallies.sentTo(target).rows()))
                .toList();
    }
}
