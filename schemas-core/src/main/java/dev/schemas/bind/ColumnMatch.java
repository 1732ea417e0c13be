package dev.schemas.bind;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which column each field reads. An exact name wins; else case, spaces, {@code _ - .} are ignored; else the field's
 * earlier names are tried in the same way. No column serves two fields.
 */
public final class ColumnMatch implements Serializable {
    private final List<String> columns;
    private final RowType declared;
    private final int[] columnOf;

    private ColumnMatch(List<String> columns, RowType declared, int[] columnOf) {
        this.columns = columns;
        this.declared = declared;
        this.columnOf = columnOf;
    }

    /**
     * Matches names. An absent field is no error here.
     *
     * @throws ValidationException if two columns fit a field, or two fields a column, equally well
     */
    public static ColumnMatch of(String sourceName, List<String> columns, RowType declared) {
        int[] columnOf = new int[declared.size()];
        Arrays.fill(columnOf, -1);
        ColumnMatch match = new ColumnMatch(List.copyOf(columns), declared, columnOf);
        Function<Field, List<String>> present = field -> List.of(field.column());
        Function<Field, List<String>> earlier = Field::formerColumns;
        for (Function<Field, List<String>> names : List.of(present, earlier)) {
            match.assign(sourceName, names, name -> name);
            match.assign(sourceName, names, Names::matchKey);
        }
        return match;
    }

    private void assign(String sourceName, Function<Field, List<String>> names, UnaryOperator<String> key) {
        if (Arrays.stream(columnOf).allMatch(column -> column >= 0)) {
            return;
        }
        Map<String, List<Integer>> free =
                unmatched().boxed().collect(Collectors.groupingBy(i -> key.apply(columns.get(i))));
        Map<Integer, Field> takenBy = new HashMap<>();
        for (int i = 0; i < columnOf.length; i++) {
            Field field = declared.field(i);
            for (String name : names.apply(field)) {
                List<Integer> found = columnOf[i] < 0 ? free.get(key.apply(name)) : null;
                if (found == null) {
                    continue;
                }
                String first = Messages.quote(columns.get(found.get(0)));
                if (found.size() > 1) {
                    throw new ValidationException(sourceName + ": the columns " + first + " and "
                            + Messages.quote(columns.get(found.get(1))) + " both match " + field.label()
                            + "; rename one, or give its exact name with @Column");
                }
                Field rival = takenBy.put(found.get(0), field);
                if (rival != null) {
                    throw new ValidationException(sourceName + ": the column " + first + " matches both "
                            + rival.label() + " and " + field.label() + "; give its exact name with @Column");
                }
                columnOf[i] = found.get(0);
            }
        }
    }

    /** Returns the index of the column that a field reads, or -1 if the source lacks it. */
    public int columnOf(int field) {
        return columnOf[field];
    }

    /** Returns the columns that no field reads. */
    public List<String> unmatchedColumns() {
        return unmatched().mapToObj(columns::get).toList();
    }

    /** Returns the column names of the fields that the source lacks. */
    public List<String> absentFields() {
        return absent().map(Field::column).toList();
    }

    /**
     * Checks that the source has every required field.
     *
     * @throws ValidationException naming all that it lacks
     */
    public void requirePresent(String sourceName) {
        List<String> problems = absent().filter(Field::isRequired)
                .map(field -> "no column " + Messages.quote(field.column()) + " for the required field " + field.label()
                        + Messages.suggestion(field.column(), unmatchedColumns()))
                .toList();
        if (!problems.isEmpty()) {
            throw new ValidationException(sourceName + ": " + String.join(" Also ", problems) + " Columns there: "
                    + Messages.list(columns) + ". Name the column with @Column or @RenamedFrom, or give the field a"
                    + " @Default or make it Optional.");
        }
    }

    private Stream<Field> absent() {
        return IntStream.range(0, columnOf.length).filter(i -> columnOf[i] < 0).mapToObj(declared::field);
    }

    private IntStream unmatched() {
        BitSet taken = new BitSet();
        Arrays.stream(columnOf).filter(column -> column >= 0).forEach(taken::set);
        return IntStream.range(0, columns.size()).filter(column -> !taken.get(column));
    }
}
