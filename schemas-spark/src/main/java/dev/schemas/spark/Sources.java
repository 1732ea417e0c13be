package dev.schemas.spark;

import dev.schemas.internal.data.BatchSource;
import dev.schemas.internal.data.ObjectSource;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.job.CheckedJob;
import dev.schemas.internal.plan.Read;
import dev.schemas.io.Split;
import dev.schemas.type.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the splits of a job's sources into tasks: large ones are divided, and small ones packed together. */
record Sources(CheckedJob job, Steps steps, Stages stages, Books books, Workers driver) {
    /** Opening a file costs about as much as reading this much of it. */
    private static final long OPENING_BYTES = 256 << 10;

    /** Tells whether a split's rows are objects of this process, which are sent along with the tasks. */
    static boolean isInMemory(Split split) {
        return split instanceof ObjectSource || split instanceof BatchSource;
    }

    List<Task> tasksOf(Read read) {
        List<Input> inputs = new ArrayList<>();
        boolean whole = steps.isSerial(read) || steps.demand(read).rows() < Long.MAX_VALUE;
        List<Split> splits = job.scan(read).splits();
        for (Split split : whole ? splits : divided(splits)) {
            if (split instanceof DatasetSource.Whole dataset) {
                inputs.addAll(dataset.partitions());
            } else if (isInMemory(split)) {
                Recording.of(
                                split,
                                read.rowType(),
                                steps.demand(read).rows(),
                                stages.packing().mostBytes(),
                                driver)
                        .forEach(recording -> inputs.add(new Input.Stored(recording)));
            } else {
                inputs.add(new Input.Stored(split));
            }
        }
        books.expect(inputs);
        Link leaf = steps.result(read);
        List<Packing.Range> ranges = steps.isSerial(read)
                ? List.of(new Packing.Range(0, inputs.size()))
                : stages.packing()
                        .ranges(inputs.stream()
                                .mapToLong(input -> input instanceof Input.Stored stored ? bytes(stored.split()) : -1)
                                .map(bytes -> bytes < 0 ? bytes : bytes + OPENING_BYTES)
                                .toArray());
        return ranges.stream()
                .map(range -> Task.reading(leaf, inputs.subList(range.from(), range.to())))
                .toList();
    }

    /** To divide a split may take reading it, so executors do that. */
    private List<Split> divided(List<Split> splits) {
        if (splits.stream().noneMatch(Split::isDivisible)) {
            return splits;
        }
        long[] sizes = splits.stream().mapToLong(Sources::bytes).toArray();
        long goal = stages.packing()
                .taskBytes(Arrays.stream(sizes).filter(size -> size > 0).sum());
        int[] large = IntStream.range(0, sizes.length)
                .filter(i -> sizes[i] > goal + goal / 2 && splits.get(i).isDivisible())
                .toArray();
        if (large.length == 0) {
            return splits;
        }
        Link leaf = Rows.leaf(RowType.of());
        List<byte[]> parts = stages.collect(
                Arrays.stream(large)
                        .mapToObj(i -> Task.reading(leaf, List.of(new Input.Stored(splits.get(i)))))
                        .toList(),
                new Dividing(goal));
        return IntStream.range(0, sizes.length)
                .boxed()
                .flatMap(i -> {
                    int at = Arrays.binarySearch(large, i);
                    return at < 0
                            ? Stream.of(splits.get(i))
                            : Shipping.<List<Split>>unpack(parts.get(at), List.of()).stream();
                })
                .toList();
    }

    private static long bytes(Split split) {
        return Failures.at(split.name(), split::bytes);
    }

    private record Dividing(long bytes) implements TaskRdd.Body<byte[]> {
        @Override
        public Iterator<byte[]> run(Task task, int index) {
            Split split = task.inputs().get(0).split();
            return List.of(Shipping.pack(Failures.at(split.name(), () -> split.divide(bytes)), List.of()))
                    .iterator();
        }
    }
}
