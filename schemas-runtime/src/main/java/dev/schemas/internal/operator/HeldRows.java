package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.error.JobException;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers batches, under the memory budget, to make one batch of them all. They have the values of some terms as last columns. */
final class HeldRows {
    private static final long MOST_ROWS = Integer.MAX_VALUE - 16;

    private final List<Type> types = new ArrayList<>();
    /** For each column, an earlier one with the same values, or else its own index. */
    private final List<Integer> sameAs = new ArrayList<>();

    private final Reservation memory;
    private final int workBytesPerRow;
    private final List<Batch> batches = new ArrayList<>();
    private long rows;

    /** Reserves {@code workBytesPerRow} for each row beside its columns. */
    HeldRows(RowType input, List<Term> terms, Reservation memory, int workBytesPerRow) {
        this.memory = memory;
        this.workBytesPerRow = workBytesPerRow;
        for (Term term : Stream.concat(Output.terms(Output.identity(input)).stream(), terms.stream())
                .toList()) {
            sameAs.add(term instanceof Term.Column column ? column.index() : types.size());
            types.add(term.type());
        }
    }

    void add(Batch batch) {
        rows += batch.size();
        if (rows > MOST_ROWS) {
            throw new JobException("a step would hold more than 2 billion rows in memory at once");
        }
        long bytes = IntStream.range(0, types.size())
                .filter(i -> sameAs.get(i) == i)
                .mapToLong(i -> batch.column(i).bytes())
                .sum();
        // Twice, since the batches and their concatenation exist together for a moment.
        memory.add(2 * bytes + (long) workBytesPerRow * batch.size());
        batches.add(batch);
    }

    long rows() {
        return rows;
    }

    /** Returns all rows as one batch. Their memory stays reserved. */
    Batch concat(TaskContext context) {
        List<Supplier<Vector>> columns = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            int column = i;
            List<Vector> parts =
                    batches.stream().map(batch -> batch.column(column)).toList();
            columns.add(
                    sameAs.get(i) == i
                            ? context.fork(() -> VectorBuilder.concat(types.get(column), parts))
                            : columns.get(sameAs.get(i)));
        }
        Batch all = new Batch((int) rows, columns.stream().map(Supplier::get).toList(), Origins.concat(batches));
        batches.clear();
        rows = 0;
        return all;
    }
}
