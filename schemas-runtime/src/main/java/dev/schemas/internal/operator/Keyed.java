package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of rows that carry the values of some terms after their own.
 *
 * @param width the number of the rows' own columns
 * @param sameAs for each column, an earlier one with the same values, or else its own index
 */
record Keyed(RowType type, int width, List<Integer> sameAs) {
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
}
