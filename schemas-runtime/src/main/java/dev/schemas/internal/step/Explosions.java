package dev.schemas.internal.step;

import dev.schemas.error.ValidationException;
import dev.schemas.internal.function.Composites;
import dev.schemas.internal.plan.Explode;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.FieldPath;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Scope;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verbs that turn lists, or sets of fields, into rows. */
public final class Explosions {
    private Explosions() {}

    /** Gives a row for each element of a list, and of each list that the path to it goes through. */
    public static Plan explode(Plan input, FieldPath target, boolean keepEmpty, @Nullable String positionName) {
        FieldPath path = target.last() == FieldPath.ELEMENT ? target.parent() : target;
        int outer = path.steps().indexOf(FieldPath.ELEMENT);
        if (outer >= 0) {
            List<Integer> rest = new ArrayList<>(path.steps());
            rest.remove(outer);
            return explode(
                    explode(input, path.prefix(outer), keepEmpty, null), new FieldPath(rest), keepEmpty, positionName);
        }
        RowType row = Keys.stripped(input.rowType());
        Term list = Coercion.require(
                Scope.of(row).read(path),
                type -> type instanceof ListType || type instanceof MapType,
                "this",
                "a list or a map");
        // The list moves to a column of its own first, or it would be repeated for each of its elements.
        List<Output> moved = new ArrayList<>(new Edits(row)
                .replace(
                        List.of(path),
                        (scope, member, at) ->
                                List.of(new Output(member.field(), new Term.Constant(list.type(), null))))
                .outputs());
        moved.add(Output.named(list.toString(), list.type() instanceof MapType ? Composites.entries(list) : list));
        Plan apart = new Project("explode", input, moved);
        Plan exploded = elements(apart, Term.Column.of(apart.rowType(), row.size()), keepEmpty);
        Term element = Term.Column.of(exploded.rowType(), row.size() + 1);
        List<Output> outputs = new ArrayList<>(new Edits(row)
                .replace(List.of(path), (scope, member, at) -> List.of(Output.computed(member.field(), element)))
                .outputs());
        if (positionName != null) {
            outputs.add(Output.named(positionName, Term.Column.of(exploded.rowType(), row.size() + 2)));
        }
        return Shapes.project("explode", exploded, outputs);
    }

    static Plan elements(Plan input, Term list, boolean keepEmpty) {
        ListType type = (ListType) list.type();
        Field element = Output.named(list.toString(), list)
                .field()
                .withType(type.element())
                .withNullable(keepEmpty || type.elementNullable());
        Field position = Field.required("position", Scalar.INT32).withNullable(keepEmpty);
        return new Explode(
                input, list, keepEmpty, Joins.beside(Keys.stripped(input.rowType()), RowType.of(element, position)));
    }

    /** Gives a row for each of some fields, with its name and its value beside the other fields. */
    public static Plan unpivot(Plan input, List<FieldPath> targets, String nameField, String valueField) {
        RowType row = Keys.stripped(input.rowType());
        if (targets.isEmpty()) {
            throw new ValidationException("no field is picked");
        }
        List<Term> values =
                Coercion.unify(targets.stream().map(Scope.of(row)::read).toList());
        List<List<Output>> rows = IntStream.range(0, targets.size())
                .mapToObj(i -> List.of(
                        Output.named(nameField, Literals.of(targets.get(i).nameIn(row))),
                        Output.named(valueField, values.get(i))))
                .toList();
        boolean all =
                targets.stream().filter(path -> path.length() == 1).distinct().count() == row.size();
        return rows(
                "unpivot",
                input,
                all
                        ? List.of()
                        : new Edits(row)
                                .replace(targets, (scope, member, path) -> List.of())
                                .outputs(),
                rows);
    }

    /** Gives, for each input row, one row for each list of outputs, after the outputs that are kept. */
    static Plan rows(String step, Plan input, List<Output> kept, List<List<Output>> rows) {
        // The other columns are dropped first, or each of the many result batches would carry them all.
        Term list = Composites.list(rows.stream().map(Composites::struct).toList());
        Plan packed = new Project(
                step,
                input,
                Stream.concat(kept.stream(), Stream.of(new Output(Field.required("rows", list.type()), list)))
                        .toList());
        Plan exploded = elements(packed, Term.Column.of(packed.rowType(), kept.size()), false);
        List<Output> columns = Output.identity(exploded.rowType());
        return Shapes.project(
                step,
                exploded,
                Stream.concat(
                                columns.stream().limit(kept.size()),
                                Output.membersOf(columns.get(kept.size() + 1).term()).stream())
                        .toList());
    }

    /** Tells whether one type holds the values of all fields. */
    public static boolean haveCommonType(RowType row) {
        Type common = row.size() == 0 ? Scalar.TEXT : row.field(0).type();
        for (int i = 1; common != null && i < row.size(); i++) {
            common = Coercion.common(common, row.field(i).type());
        }
        return common != null;
    }
}
