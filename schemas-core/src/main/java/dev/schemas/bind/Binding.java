package dev.schemas.bind;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Rejects;
import dev.schemas.error.Messages;
import dev.schemas.error.Problems;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Turns batches as a source holds them into batches of the declared fields. Safe on any thread. */
public final class Binding implements Serializable {
    private final String sourceName;
    private final RowType stored;
    private final ScanRequest request;
    private final transient ColumnMatch match;
    private final transient List<FieldBinder> binders = new ArrayList<>();
    private final transient List<Integer> storedColumns;
    /** For each field, its index among the columns that are read, or -1. */
    private final transient int[] inputOf;

    private final transient StoredRows storedRows;

    private Binding(String sourceName, RowType stored, ScanRequest request) {
        this.sourceName = sourceName;
        this.stored = stored;
        this.request = request;
        RowType declared = request.rowType();
        match = ColumnMatch.of(sourceName, stored.columns(), declared);
        Problems problems = new Problems();
        problems.check(() -> match.requirePresent(sourceName));

        for (int i = 0; i < declared.size(); i++) {
            int index = i;
            problems.check(() -> binders.add(binder(index)));
        }
        problems.raise();
        int[] read = IntStream.range(0, declared.size())
                .filter(i -> match.columnOf(i) >= 0
                        && (request.used().contains(i) || !binders.get(i).isSafe()))
                .map(match::columnOf)
                .sorted()
                .toArray();
        storedColumns = Arrays.stream(read).boxed().toList();
        storedRows = new StoredRows(
                new RowType(storedColumns.stream().map(stored::field).toList()));
        inputOf = IntStream.range(0, declared.size())
                .map(i -> Math.max(-1, Arrays.binarySearch(read, match.columnOf(i))))
                .toArray();
    }

    /**
     * Matches what a source holds to what a job declared.
     *
     * @throws dev.schemas.error.ValidationException listing each field that is missing or of a type that does not convert
     */
    public static Binding of(String sourceName, RowType stored, ScanRequest request) {
        return new Binding(sourceName, stored, request);
    }

    /**
     * Returns, in ascending order, the indexes of the stored columns to read: those that the job uses, and those whose
     * type does not prove that they fit.
     */
    public List<Integer> storedColumns() {
        return storedColumns;
    }

    /** Returns the index of the stored column that a declared field reads, or -1 if there is none. */
    public int columnOf(int field) {
        return match.columnOf(field);
    }

    /** Returns the stored columns that no field takes. */
    public List<String> ignoredColumns() {
        return match.unmatchedColumns();
    }

    /** Returns the column names of the fields that the source lacks. */
    public List<String> absentFields() {
        return match.absentFields();
    }

    /**
     * Binds a batch of exactly the {@link #storedColumns}, and drops its bad rows, with those that the reader has put
     * into {@code faults}.
     */
    public Batch apply(Batch read, BatchFaults faults, Rejects rejects) {
        List<Vector> columns = new ArrayList<>(inputOf.length);
        for (int i = 0; i < inputOf.length; i++) {
            Field field = request.rowType().field(i);
            Vector bound = null;
            if (inputOf[i] >= 0) {
                Faults inColumn = faults.in(stored.field(match.columnOf(i)).column(), field);
                bound = binders.get(i).apply(read.column(inputOf[i]), null, inColumn);
            } else if (match.columnOf(i) < 0) {
                bound = binders.get(i).defaults(read.size(), faults.in(field));
            }
            columns.add(
                    bound != null && request.used().contains(i)
                            ? bound
                            : ConstantVector.nulls(field.type(), read.size()));
        }
        faults.orRawRows((row, fault) -> storedRows.rawRow(read, row, fault));
        return faults.dropFrom(read.withColumns(columns), rejects);
    }

    private FieldBinder binder(int index) {
        Field field = request.rowType().field(index);
        if (match.columnOf(index) < 0) {
            return FieldBinder.absent(field);
        }
        Field column = stored.field(match.columnOf(index));
        return FieldBinder.of(
                column.type(),
                column.nullable(),
                field,
                Leniency.READ,
                sourceName + ": column " + Messages.quote(column.column()));
    }

    private Object readResolve() {
        return of(sourceName, stored, request);
    }
}
