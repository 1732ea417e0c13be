package dev.schemas.internal.step;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.bind.Binding;
import dev.schemas.error.JobException;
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
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.vector.Selections;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.ObjIntConsumer;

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
                    List<? extends R> results = function.apply(from.decode(batch, rejects));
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
        return unique(new Custom("mapVectors", input, declared, false, batch -> {
            Iterator<Batch> results = function.apply(batch).iterator();
            return rejects -> {
                if (!results.hasNext()) {
                    return null;
                }
                Batch result = results.next();
                if (result.columns().size() != declared.size()) {
                    throw new JobException("mapVectors: a batch has "
                            + result.columns().size() + " columns, but " + declared + " was declared");
                }
                return binding.apply(result, new BatchFaults(result.origins()), rejects);
            };
        }));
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
