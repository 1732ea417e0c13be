package dev.schemas.spark;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.internal.key.Sorter;
import dev.schemas.internal.plan.Sort;
import dev.schemas.internal.plan.SortKeys;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts. The rows are held and their keys sampled; then each task sorts one range of keys. */
record ByOrder(Steps steps, Stages stages, int partitions) {
    /** Up to this many first rows, each task sends its own best to one task. */
    private static final long MOST_BEST_ROWS = 100_000;

    private static final int SAMPLES_PER_RANGE = 40;

    Rows sort(Sort plan, Rows input) {
        int step = steps.index(plan);
        long wanted = steps.demand(plan).rows();
        // Computed keys travel with their rows, so that a lambda in one runs once.
        List<Term> computed = plan.keys().terms().stream()
                .filter(key -> !(key instanceof Term.Column))
                .toList();
        Rows keyed = input.append(computed, plan, step);
        List<Integer> keys = new ArrayList<>();
        int next = input.type().size();
        for (Term key : plan.keys().terms()) {
            keys.add(key instanceof Term.Column column ? column.index() : next++);
        }
        Link sort = Link.part(
                new Sort(
                        keyed.node(),
                        new SortKeys(
                                keys.stream()
                                        .<Term>map(key -> Term.Column.of(keyed.type(), key))
                                        .toList(),
                                plan.keys().descending())),
                step);
        Rows met = wanted <= MOST_BEST_ROWS
                ? stages.single(keyed.then(sort).then(ByPlace.range(keyed, 0, wanted)))
                : inRanges(keyed, keys, plan.keys().descending());
        return met.then(sort).then(Link.result(met.firstColumns(input.type().size()), step));
    }

    private Rows inRanges(Rows rows, List<Integer> keys, List<Boolean> descending) {
        Hold hold = Hold.of(rows)
                .sampling(
                        keys,
                        Math.max(
                                16,
                                SAMPLES_PER_RANGE * partitions / rows.tasks().size()));
        Stages.Ended ended = stages.run(rows, hold);
        Shuffle held = ended.shuffle(rows.type(), rows.used());
        if (held.bytes() <= stages.packing().taskBytes(held.bytes())) {
            return held.whole();
        }
        Route route = bounds(
                hold.sampleType(),
                ended.tallies(),
                keys,
                Stream.concat(descending.stream(), Stream.of(false)).toList());
        return stages.packing()
                .read(stages.scatter(
                        held.each(), route, IntStream.range(0, rows.type().size())));
    }

    /** Each sampled row stands for an equal share of its task's rows. */
    private Route bounds(RowType keyType, List<Tally> tallies, List<Integer> keys, List<Boolean> descending) {
        RowType type =
                new RowType(Stream.concat(keyType.fields().stream(), Stream.of(Field.required("task", Scalar.INT64)))
                        .toList());
        List<Batch> samples = new ArrayList<>();
        double[] weights = new double[tallies.size()];
        for (Tally tally : tallies) {
            Batch sample = BatchCodec.decode(keyType, ((Tally.Sample) requireNonNull(tally.result())).batch());
            samples.add(sample.withColumns(Route.ByRange.withTask(sample.columns(), sample.size(), tally.task())));
            weights[tally.task()] = (double) tally.rows() / Math.max(1, sample.size());
        }
        Batch all = Batch.concat(type, samples);
        LongVector taskOf = all.column(keys.size()).asLongs();
        double share = (double) tallies.stream().mapToLong(Tally::rows).sum() / partitions;
        int[] bounds = new int[partitions - 1];
        int count = 0;
        double before = 0;
        for (int row : Sorter.sort(all.columns(), descending, all.size(), Long.MAX_VALUE)) {
            if (count < bounds.length && before >= share * (count + 1)) {
                bounds[count++] = row;
            }
            before += weights[(int) taskOf.get(row)];
        }
        return new Route.ByRange(keys, descending, type, BatchCodec.encode(all.gather(bounds, count)), count + 1);
    }
}
