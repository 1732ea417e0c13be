package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.error.Messages;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Item;
import dev.schemas.internal.engine.Rejected;
import dev.schemas.internal.engine.Run;
import dev.schemas.internal.engine.SpillFile;
import dev.schemas.internal.plan.Unique;
import dev.schemas.internal.term.Term;
import dev.schemas.io.Chunk;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds repeated keys. Once the keys outgrow memory, the rows wait on disk until the repeats among them are known, and
 * then go on in their order, together with the bad rows that earlier steps found between them.
 */
final class UniqueOperator implements Feed {
    private static final RowType NUMBERS = RowType.of(Field.required("number", Scalar.INT64));

    private final Unique plan;
    private final Execution execution;
    private final Run<Batch> upstream;
    private final Keyed columns;
    private final SeenKeys seen;
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private @Nullable SpillFile file;
    private PrimitiveIterator.OfLong repeats = LongStream.empty().iterator();
    private long nextRepeat;
    private boolean ended;
    private @Nullable RuntimeException failure;

    /** Rows, which are numbered from {@code first}, and the bad rows among them. */
    private record Waiting(Part.@Nullable Piece rows, long first, List<Rejected> rejected) {}

    UniqueOperator(Unique plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
        this.upstream = execution.start(execution.openWith(plan, plan.input(), plan.key()));
        this.columns = Keyed.of(plan.rowType(), plan.key());
        this.seen = new SeenKeys(plan, execution.workers());
    }

    @Override
    public @Nullable Work next() {
        if (!seen.hasSpilled()) {
            Item<Batch> item = upstream.next();
            if (item == null) {
                return null;
            }
            Batch batch = item.value();
            return new Work(
                    batch == null ? rejects -> null : without(() -> batch, seen.add(keysOf(batch))),
                    0,
                    item.rejected());
        }
        if (waiting.isEmpty() && !ended) {
            readAhead();
        }
        Waiting next = waiting.poll();
        if (next == null) {
            if (failure != null) {
                throw failure;
            }
            return null;
        }
        Part.Piece rows = next.rows();
        return new Work(
                rows == null
                        ? rejects -> null
                        : without(() -> withOrdinals(rows.batch().get()), repeatsAmong(next.first(), rows.rows())),
                0,
                next.rejected());
    }

    /** Reads to the end, or until the bad rows, which stay in memory, take a share of it. */
    private void readAhead() {
        SpillFile store = file != null ? file : execution.workers().newSpillFile();
        file = store;
        Keyed stored = columns.numbered();
        long room = Math.max(Batch.TARGET_BYTES, execution.workers().memory().limit() / 8);
        while (room > 0 && !ended) {
            Item<Batch> item = nextOrEnd();
            ended = item == null;
            if (item != null && item.value() != null) {
                Batch batch = item.value();
                long[] ordinals = new long[batch.size()];
                Arrays.setAll(ordinals, batch.origins()::ordinal);
                Batch numbered = batch.append(List.of(new LongVector(ordinals.length, ordinals, null)));
                waiting.add(new Waiting(
                        Part.Piece.store(store, stored, numbered), seen.defer(keysOf(batch)), item.rejected()));
            } else if (item != null && !item.rejected().isEmpty()) {
                waiting.add(new Waiting(null, 0, item.rejected()));
            }
            room -= item == null
                    ? 0
                    : item.rejected().stream().mapToLong(Rejected::bytes).sum();
        }
        repeats = sortedRepeats(store);
        nextRepeat = 0;
    }

    /** A failure waits its turn too, since a repeat or a limit may come before it. */
    private @Nullable Item<Batch> nextOrEnd() {
        try {
            return upstream.next();
        } catch (RuntimeException e) {
            failure = e;
            return null;
        }
    }

    private PrimitiveIterator.OfLong sortedRepeats(SpillFile store) {
        Keyed type = Keyed.of(NUMBERS);
        List<Part.Piece> found = new ArrayList<>();
        seen.findRepeats(batch -> found.add(Part.Piece.store(
                store, type, batch.withColumns(List.of(batch.column(plan.key().size()))))));
        List<Part.Piece> sorted = new ArrayList<>();
        execution.<Part.Piece>drain(
                SortOperator.byColumns(
                        plan, execution, new Part(found).read(execution.counts(plan)), NUMBERS, 0, List.of(false)),
                (batch, rejects) -> Part.Piece.store(store, type, batch),
                sorted::add);
        return sorted.stream()
                .flatMapToLong(piece ->
                        Arrays.stream(piece.batch().get().column(0).asLongs().values(), 0, piece.rows()))
                .iterator();
    }

    private int[] repeatsAmong(long first, int count) {
        BitSet rows = new BitSet();
        while (nextRepeat < first + count) {
            if (nextRepeat >= first) {
                rows.set((int) (nextRepeat - first));
            }
            nextRepeat = repeats.hasNext() ? repeats.nextLong() : Long.MAX_VALUE;
        }
        return rows.stream().toArray();
    }

    /** Gives stored rows the ordinals back that place the bad rows among them. */
    private Batch withOrdinals(Batch stored) {
        int last = columns.type().size();
        int[] ordinals = Arrays.stream(stored.column(last).asLongs().values(), 0, stored.size())
                .mapToInt(Math::toIntExact)
                .toArray();
        int[] rows = new int[Arrays.stream(ordinals).max().orElse(0) + 1];
        for (int row = 0; row < ordinals.length; row++) {
            rows[ordinals[row]] = row;
        }
        Origins origins = stored.origins();
        return new Batch(
                stored.size(),
                stored.columns().subList(0, last),
                Origins.of(ordinal -> origins.at(rows[ordinal])).gather(ordinals, ordinals.length));
    }

    private Batch keysOf(Batch batch) {
        return batch.withColumns(columns.keysOf(batch));
    }

    private Chunk without(Supplier<Batch> rows, int[] repeated) {
        return Chunk.of(rejects -> {
            Batch batch = rows.get();
            BatchFaults faults = RowOperators.faultsOf(plan.rowType(), batch);
            for (int row : repeated) {
                report(plan, columns.keysOf(batch), row, faults);
            }
            return faults.dropFrom(columns.rowsOf(batch), plan.fatal() ? Rejects.THROW : rejects);
        });
    }

    static void report(Unique plan, List<Vector> key, int row, Faults faults) {
        faults.report(
                row,
                plan.key().stream().map(Term::toString).collect(Collectors.joining(", ")),
                IntStream.range(0, plan.key().size())
                        .mapToObj(i -> plan.key().get(i).isSensitive()
                                ? Messages.HIDDEN
                                : TextPrinter.show(plan.key().get(i).type(), key.get(i), row))
                        .collect(Collectors.joining(", ")),
                plan.rule(),
                null);
    }

    @Override
    public void close() {
        upstream.close();
        seen.close();
        if (file != null) {
            file.close();
        }
    }
}
