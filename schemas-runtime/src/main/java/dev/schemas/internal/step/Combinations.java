package dev.schemas.internal.step;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.plan.Union;
import dev.schemas.internal.plan.Zip;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verbs that put flows one after the other, or side by side. */
public final class Combinations {
    private Combinations() {}

    /** Matches fields by name, widens their types, and makes a field optional that one side lacks. */
    public static Plan union(Plan first, Plan second) {
        Set<String> twice = repeated(first.rowType());
        twice.retainAll(repeated(second.rowType()));
        RowType common = Coercion.commonRow(apart(first.rowType(), twice), apart(second.rowType(), twice));
        if (common == null) {
            throw new ValidationException("a field has types that do not go together; the first flow has "
                    + first.rowType() + " and the second " + second.rowType());
        }
        Map<String, String> columns = new HashMap<>();
        Stream.concat(first.rowType().fields().stream(), second.rowType().fields().stream())
                .forEach(field -> columns.put(apart(field, twice), field.column()));
        RowType row = Keys.stripped(common)
                .map(field -> field.withColumn(columns.getOrDefault(field.column(), field.column())));
        // A chain of unions stays one level deep.
        List<Plan> before = first instanceof Union union && union.rowType().equals(row)
                ? union.inputs()
                : List.of(aligned(first, row, twice));
        return new Union(
                Stream.concat(before.stream(), Stream.of(aligned(second, row, twice)))
                        .toList(),
                row);
    }

    /** Returns the column names that several fields have, as after a join. */
    private static Set<String> repeated(RowType row) {
        Set<String> seen = new HashSet<>();
        return row.columns().stream().filter(name -> !seen.add(name)).collect(Collectors.toCollection(HashSet::new));
    }

    /** Tells the fields with such names apart by their owners. */
    private static RowType apart(RowType row, Set<String> repeated) {
        return row.map(field -> field.withColumn(apart(field, repeated)));
    }

    private static String apart(Field field, Set<String> repeated) {
        return repeated.contains(field.column()) ? field.owner() + "." + field.column() : field.column();
    }

    private static Plan aligned(Plan input, RowType row, Set<String> repeated) {
        ColumnMatch match =
                ColumnMatch.of("the flow", apart(input.rowType(), repeated).columns(), apart(row, repeated));
        List<Output> outputs = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            Term value = match.columnOf(i) < 0 ? Literals.of(null) : Term.Column.of(input.rowType(), match.columnOf(i));
            outputs.add(
                    new Output(row.field(i), Coercion.cast(value, row.field(i).type())));
        }
        return new Project("union", input, outputs);
    }

    public static Plan zip(Plan first, Plan second) {
        first.requireOrder("this");
        second.requireOrder("this");
        RowType both = Keys.stripped(Joins.beside(first.rowType(), second.rowType()));
        Edits.requireDistinct(Output.identity(both));
        return new Zip(first, second, both);
    }
}
