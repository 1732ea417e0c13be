package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of rows that carry the values of some terms after their own.
 *
 * @param width the number of the rows' own columns
 * @param sameAs for each column, an earlier one with the same values, or else its own index
 */
record Keyed(RowType type, int width, List<Integer> sameAs) {
    static Keyed of(RowType rows) {
        return of(rows, List.of());
    }

    static Keyed of(RowType rows, List<Term> terms) {
        List<Field> fields = new ArrayList<>(rows.fields());
        List<Integer> sameAs =
                new ArrayList<>(IntStream.range(0, rows.size()).boxed().toList());
        for (Term term : terms) {
            sameAs.add(term instanceof Term.Column column ? column.index() : fields.size());
            fields.add(Field.optional("key", term.type()));
        }
        return new Keyed(new RowType(fields), rows.size(), List.copyOf(sameAs));
    }

    /** Returns these columns and a last one that numbers the rows. */
    Keyed numbered() {
        return new Keyed(
                new RowType(Stream.concat(type.fields().stream(), Stream.of(Field.required("number", Scalar.INT64)))
                        .toList()),
                width,
                Stream.concat(sameAs.stream(), Stream.of(type.size())).toList());
    }

    Batch rowsOf(Batch batch) {
        return batch.withColumns(batch.columns().subList(0, width));
    }

    List<Vector> keysOf(Batch batch) {
        return batch.columns().subList(width, batch.columns().size());
    }

    /** Puts nulls in place of the columns that repeat another, so that they are not copied or stored. */
    Batch thinned(Batch batch) {
        return replacingRepeats(batch, i -> ConstantVector.nulls(type.field(i).type(), batch.size()));
    }

    Batch restored(Batch thinned) {
        return replacingRepeats(thinned, i -> thinned.column(sameAs.get(i)));
    }

    private Batch replacingRepeats(Batch batch, IntFunction<Vector> replacement) {
        List<Vector> columns = new ArrayList<>(batch.columns());
        for (int i = width; i < columns.size(); i++) {
            if (sameAs.get(i) != i) {
                columns.set(i, replacement.apply(i));
            }
        }
        return batch.withColumns(columns);
    }
}
