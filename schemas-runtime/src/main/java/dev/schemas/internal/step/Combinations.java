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
import dev.schemas.type.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The verbs that put flows one after the other, or side by side. */
public final class Combinations {
    private Combinations() {}

    /** Matches fields by name, widens their types, and makes a field optional that one side lacks. */
    public static Plan union(Plan first, Plan second) {
        RowType common = Coercion.commonRow(first.rowType(), second.rowType());
        if (common == null) {
            throw new ValidationException("a field has types that do not go together; the first flow has "
                    + first.rowType() + " and the second " + second.rowType());
        }
        RowType row = Keys.stripped(common);
        // A chain of unions stays one level deep.
        List<Plan> before = first instanceof Union union && union.rowType().equals(row)
                ? union.inputs()
                : List.of(aligned(first, row));
        return new Union(
                Stream.concat(before.stream(), Stream.of(aligned(second, row))).toList(), row);
    }

    private static Plan aligned(Plan input, RowType row) {
        ColumnMatch match = ColumnMatch.of("the flow", input.rowType().columns(), row);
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
