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
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns the splits of a job's sources into tasks: large ones are divided, and small ones packed together. */
record Sources(CheckedJob job, Steps steps, Stages stages, Books books, Workers driver) {
    /** Opening a file costs about as much as reading this much of it. */
    private static final long OPENING_BYTES = 256 << 10;

    /** Tells whether a split's rows are objects of this process, which are sent along with the tasks. */
    static boolean isInMemory(Split split) {
        return split instanceof ObjectSource || split instanceof BatchSource;
    }

    /** A part of a source, with its stored bytes or -1. */
    private record Sized(Input input, long bytes) {
        static Sized of(Split split) {
            return new Sized(new Input.Stored(split), Failures.at(split.name(), split::bytes));
        }
    }

    List<Task> tasksOf(Read read) {
        List<Sized> parts = job.scan(read).splits().stream()
                .flatMap(split -> partsOf(read, split))
                .toList();
        boolean limited = steps.isSerial(read) || steps.demand(read).rows() < Long.MAX_VALUE;
        List<Sized> divided = limited ? parts : divided(parts);
        List<Input> inputs = divided.stream().map(Sized::input).toList();
        books.expect(inputs);
        Link leaf = steps.result(read);
        List<Packing.Range> ranges = steps.isSerial(read)
                ? List.of(new Packing.Range(0, inputs.size()))
                : stages.packing()
                        .ranges(divided.stream()
                                .mapToLong(part -> part.bytes() < 0 ? -1 : part.bytes() + OPENING_BYTES)
                                .toArray());
        return ranges.stream()
                .map(range -> Task.reading(leaf, inputs.subList(range.from(), range.to())))
                .toList();
    }

    private Stream<Sized> partsOf(Read read, Split split) {
        driver.checkAlive();
        if (split instanceof DatasetSource.Whole dataset) {
            return dataset.partitions().stream().map(partition -> new Sized(partition, -1));
        }
        return isInMemory(split)
                ? Recording.of(
                                split,
                                read.rowType(),
                                steps.demand(read).rows(),
                                stages.packing().mostBytes(),
                                driver)
                        .stream()
                        .map(Sized::of)
                : Stream.of(Sized.of(split));
    }

    /** To divide a split may take reading it, so executors do that. */
    private List<Sized> divided(List<Sized> parts) {
        long goal = stages.packing()
                .taskBytes(parts.stream()
                        .mapToLong(part -> Math.max(0, part.bytes()))
                        .sum());
        Predicate<Sized> large =
                part -> part.bytes() > goal + goal / 2 && part.input().split().isDivisible();
        Link leaf = Rows.leaf(RowType.of());
        List<Task> tasks = parts.stream()
                .filter(large)
                .map(part -> Task.reading(leaf, List.of(part.input())))
                .toList();
        if (tasks.isEmpty()) {
            return parts;
        }
        Iterator<byte[]> results = stages.collect(tasks, new Dividing(goal)).iterator();
        List<Sized> divided = new ArrayList<>();
        for (Sized part : parts) {
            divided.addAll(
                    large.test(part)
                            ? Shipping.<List<Split>>unpack(results.next(), List.of()).stream()
                                    .map(Sized::of)
                                    .toList()
                            : List.of(part));
        }
        return divided;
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
