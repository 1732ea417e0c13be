package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.StoredRows;
import dev.schemas.internal.engine.Operator;
import dev.schemas.internal.engine.OrderedFeed;
import dev.schemas.internal.plan.Filter;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.term.Frame;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.io.Chunk;
import dev.schemas.type.RowType;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operators that look at one row at a time. */
public final class RowOperators {
    private RowOperators() {}

    /** Returns a collector of faults that keeps each bad row as JSON, for the reject file. */
    public static BatchFaults faultsOf(RowType type, Batch batch) {
        StoredRows stored = new StoredRows(type);
        return new BatchFaults(batch.origins(), row -> stored.rawRow(batch, row));
    }

    static Operator filter(Filter filter, BitSet used) {
        UnaryOperator<Batch> thinning = onlyUsed(filter.rowType(), used);
        return Operator.of((batch, rejects) -> {
            BatchFaults faults = faultsOf(filter.input().rowType(), batch);
            int[] rows = filter.condition().trueRows(Frame.of(batch), faults);
            return keep(thinning.apply(batch), rows, faults, rejects);
        });
    }

    /** Returns a function that puts nulls in place of a row type's unused columns, so that picking rows skips them. */
    static UnaryOperator<Batch> onlyUsed(RowType type, BitSet used) {
        Map<Integer, ConstantVector> unused = IntStream.range(0, type.size())
                .filter(i -> !used.get(i))
                .boxed()
                .collect(Collectors.toMap(
                        i -> i, i -> ConstantVector.nulls(type.field(i).type(), 0)));
        return batch -> {
            List<Vector> columns = new ArrayList<>(batch.columns());
            unused.forEach((i, nulls) -> columns.set(i, nulls.resize(batch.size())));
            return batch.withColumns(columns);
        };
    }

    /** Returns the given rows of a batch, less the bad ones. */
    public static Batch keep(Batch batch, int[] rows, BatchFaults faults, Rejects rejects) {
        faults.sendTo(rejects);
        int[] kept = faults.isEmpty()
                ? rows
                : Arrays.stream(rows).filter(row -> !faults.isBad(row)).toArray();
        return batch.keep(kept);
    }

    static Operator project(Project project, BitSet used) {
        List<Term> terms = IntStream.range(0, project.terms().size())
                .mapToObj(i -> project.computes(i, used)
                        ? project.terms().get(i)
                        : new Term.Constant(project.terms().get(i).type(), null))
                .toList();
        return compute(project.input().rowType(), terms);
    }

    /** Replaces a batch's columns by the values of terms. */
    static Operator compute(RowType input, List<Term> terms) {
        return Operator.of((batch, rejects) -> {
            BatchFaults faults = faultsOf(input, batch);
            return faults.dropFrom(batch.withColumns(Term.evaluateAll(terms, Frame.of(batch), faults)), rejects);
        });
    }

    /** Adds the values of terms after a batch's columns. */
    static Operator append(RowType input, List<Term> terms) {
        return compute(
                input,
                Stream.concat(Output.terms(Output.identity(input)).stream(), terms.stream())
                        .toList());
    }

    /** Returns a function that adds a last column, which counts from 1 through the batches that it is given in turn. */
    static UnaryOperator<Batch> numberer() {
        AtomicLong seen = new AtomicLong();
        return batch -> {
            long first = seen.getAndAdd(batch.size()) + 1;
            long[] numbers = new long[batch.size()];
            Arrays.setAll(numbers, row -> first + row);
            return batch.append(List.of(new LongVector(numbers.length, numbers, null)));
        };
    }

    static OrderedFeed.Step numbering() {
        UnaryOperator<Batch> numberer = numberer();
        return batch -> Chunk.of(List.of(numberer.apply(batch)).iterator());
    }
}
