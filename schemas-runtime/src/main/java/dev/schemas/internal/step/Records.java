package dev.schemas.internal.step;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.bind.Binding;
import dev.schemas.error.JobException;
import dev.schemas.error.Messages;
import dev.schemas.function.SerializableFunction;
import dev.schemas.function.SerializablePredicate;
import dev.schemas.internal.data.Shape;
import dev.schemas.internal.operator.RowOperators;
import dev.schemas.internal.plan.Custom;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Unique;
import dev.schemas.internal.term.Term;
import dev.schemas.io.Chunk;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Selections;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The steps between batches and users' objects, and the checks that make rows fit a record. */
public final class Records {
    private Records() {}

    /** Adds what a record asks of its rows beyond binding: its hand-written constructor, and unique fields. */
    public static <T> Plan checked(Plan input, Shape<T> shape) {
        return unique(constructed(input, shape));
    }

    /** Runs a record's hand-written constructor, so that later steps see its values. */
    public static <T> Plan constructed(Plan input, Shape<T> shape) {
        if (!shape.codec().hasConstructorLogic()) {
            return input;
        }
        return new Custom(Custom.CONSTRUCTOR, input, shape.rowType(), true, mapping(shape, shape, record -> record));
    }

    /** Checks the fields that a step's result says are unique. */
    public static Plan unique(Plan input) {
        return unique(input, input.rowType());
    }

    /** Checks the fields that {@code declared}, which has the input's columns, says are unique. */
    public static Plan unique(Plan input, RowType declared) {
        return unique(input, declared, Selections.range(0, declared.size()));
    }

    static Plan unique(Plan input, RowType declared, int... fields) {
        Plan plan = input;
        for (int index : fields) {
            Term.Column column = Term.Column.of(declared, index);
            if (column.field().has(Trait.Unique.class)) {
                plan = new Unique(
                        plan,
                        List.of(column),
                        "is in an earlier row too (" + column.field().label() + " is @Unique)",
                        false);
            }
        }
        return plan;
    }

    public static <T> Plan filter(Plan input, Shape<T> shape, SerializablePredicate<? super T> test) {
        return new Custom(
                "filter",
                input,
                input.rowType(),
                true,
                batch -> Chunk.of(rejects -> {
                    BatchFaults faults = RowOperators.faultsOf(shape.rowType(), batch);
                    boolean[] kept = new boolean[batch.size()];
                    each(shape, batch, faults, (record, row) -> kept[row] = test.test(record));
                    return RowOperators.keep(batch, Selections.where(kept, true, kept.length), faults, rejects);
                }));
    }

    public static <T, R> Plan map(
            Plan input, Shape<T> from, Shape<R> to, SerializableFunction<? super T, ? extends R> function) {
        return unique(new Custom("map", input, to.rowType(), true, mapping(from, to, function)));
    }

    private static <T, R> SerializableFunction<Batch, Chunk> mapping(
            Shape<T> from, Shape<R> to, SerializableFunction<? super T, ? extends R> function) {
        return batch -> Chunk.of(rejects -> {
            BatchFaults faults = RowOperators.faultsOf(from.rowType(), batch);
            List<R> results = new ArrayList<>(Collections.nCopies(batch.size(), null));
            each(from, batch, faults, (record, row) -> results.set(row, function.apply(record)));
            return faults.dropFrom(batch.withColumns(to.encode(results, faults)), rejects);
        });
    }

    public static <T, R> Plan flatMap(
            Plan input,
            Shape<T> from,
            Shape<R> to,
            SerializableFunction<? super T, ? extends Iterable<? extends R>> function) {
        return unique(new Custom(
                "flatMap", input, to.rowType(), true, batch -> new FlatMapping<>(batch, from, to, function)));
    }

    /** Hands each batch's records to a function as a list. A failure cannot be laid on one row, so it fails the job. */
    public static <T, R> Plan mapBatches(
            Plan input,
            Shape<T> from,
            Shape<R> to,
            SerializableFunction<? super List<T>, ? extends List<? extends R>> function) {
        return unique(new Custom(
                "mapBatches",
                input,
                to.rowType(),
                false,
                batch -> Chunk.of(rejects -> {
                    List<T> records = from.decode(batch, rejects);
                    List<? extends R> results = guarded(
                            "mapBatches",
                            from.rowType(),
                            batch,
                            () -> Objects.requireNonNull(function.apply(records), "it returned null"));
                    Origins origins = Origins.rows(
                            "the result of mapBatches for the batch at "
                                    + batch.origins().at(0),
                            1);
                    BatchFaults faults = new BatchFaults(origins);
                    return faults.dropFrom(new Batch(results.size(), to.encode(results, faults), origins), rejects);
                })));
    }

    /** Hands each batch to a function as vectors. What it gives back is checked against the declared fields. */
    public static Plan mapVectors(
            Plan input, RowType declared, SerializableFunction<? super Batch, ? extends Iterable<Batch>> function) {
        Binding binding =
                Binding.of("mapVectors", declared.map(field -> field.withNullable(true)), ScanRequest.all(declared));
        RowType given = input.rowType();
        return unique(new Custom("mapVectors", input, declared, false, batch -> {
            Iterator<Batch> results = guarded(
                    "mapVectors", given, batch, () -> function.apply(batch).iterator());
            return rejects -> {
                if (!guarded("mapVectors", given, batch, results::hasNext)) {
                    return null;
                }
                Batch result = guarded("mapVectors", given, batch, results::next);
                if (result.columns().size() != declared.size()) {
                    throw new JobException("mapVectors: a batch has "
                            + result.columns().size() + " columns, but " + declared + " was declared");
                }
                for (int i = 0; i < declared.size(); i++) {
                    if (!holds(result.column(i).slice(0, 0), declared.field(i).type())) {
                        throw new JobException("mapVectors: the column "
                                + Messages.quote(declared.field(i).column()) + " is a "
                                + result.column(i).getClass().getSimpleName() + " that cannot hold the declared "
                                + declared.field(i).type());
                    }
                }
                return binding.apply(result, new BatchFaults(result.origins()), rejects);
            };
        }));
    }

    /** Tells whether a vector is laid out as a type is. */
    private static boolean holds(Vector vector, Type type) {
        Vector flat = vector.flat();
        if (flat.getClass() != VectorBuilder.of(type, 0).build().getClass()) {
            return false;
        }
        if (type instanceof RowType row && flat instanceof StructVector structs) {
            return structs.children().size() == row.size()
                    && IntStream.range(0, row.size())
                            .allMatch(i -> holds(structs.child(i), row.field(i).type()));
        }
        if (type instanceof MapType map) {
            return holds(flat.asMaps().keys(), map.key()) && holds(flat.asMaps().values(), map.value());
        }
        return !(type instanceof ListType list) || holds(flat.asLists().elements(), list.element());
    }

    /** Calls a function of a whole batch. What it throws may quote a row, so that is left out if a field is sensitive. */
    private static <R> R guarded(String step, RowType given, Batch batch, Supplier<R> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            String problem = step + ": for the batch at " + batch.origins().at(0) + ", the function threw ";
            throw given.anyField(field -> field.has(Trait.Sensitive.class))
                    ? new JobException(problem + e.getClass().getName())
                    : new JobException(problem + e, e);
        }
    }

    private static <T> void each(Shape<T> shape, Batch batch, BatchFaults faults, ObjIntConsumer<T> action) {
        List<T> records = shape.codec().decode(batch.columns(), batch.size(), faults);
        for (int row = 0; row < batch.size(); row++) {
            try {
                if (!faults.isBad(row)) {
                    action.accept(records.get(row), row);
                }
            } catch (RuntimeException e) {
                shape.reportThrown(row, e, faults);
            }
        }
    }
}
