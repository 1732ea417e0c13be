package dev.schemas.internal.step;

import dev.schemas.bind.FieldBinder;
import dev.schemas.error.Messages;
import dev.schemas.error.Problems;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Projection;
import dev.schemas.internal.data.BatchSource;
import dev.schemas.internal.function.Choices;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.plan.Read;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.FieldPath;
import dev.schemas.internal.term.Lazy;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verbs that compute values. */
public final class Assignments {
    private Assignments() {}

    public static Plan select(Plan input, List<? extends Projection> columns) {
        if (columns.isEmpty()) {
            throw new ValidationException("name at least one field");
        }
        Windows windows = new Windows(input);
        List<Output> outputs = columns.stream()
                .map(column -> Naming.output(column, windows.resolver().resolve(column.node()), input.rowType()))
                .toList();
        return Shapes.project("select", windows.plan(), outputs);
    }

    /**
     * Gives a field new values of its own type.
     *
     * @param declared the record's row type if the flow has one, which may allow nulls that a filter has ruled out
     */
    public static Plan set(Plan input, @Nullable RowType declared, Node target, Node value) {
        RowType row = input.rowType();
        FieldPath path = Lookup.path(row, target);
        Field field = path.fieldIn(declared != null ? declared : row);
        Windows windows = new Windows(input);
        Edits edits = new Edits(row).replace(List.of(path), (scope, member, at) -> {
            Term term = windows.resolver().in(scope).resolve(value);
            boolean nullable = field.nullable() || (declared == null && term.nullable() && !field.hasDefault());
            Output assigned = Coercion.assign(
                    term, field.withOwner(member.field().owner()).withNullable(nullable));
            return List.of(
                    at.length() == 1 && !term.nullable()
                            ? new Output(assigned.field().withNullable(false), assigned.term())
                            : assigned);
        });
        List<Output> outputs = edits.outputs();
        if (declared != null && path.length() > 1) {
            int top = path.steps().get(0);
            outputs = new ArrayList<>(outputs);
            outputs.set(top, Coercion.assign(outputs.get(top).term(), row.field(top)));
        }
        Plan result = new Project("set", windows.plan(), outputs);
        return path.length() == 1 ? Records.unique(result, result.rowType(), path.last()) : result;
    }

    /** Gives fields new values of any type. */
    public static Plan change(String step, Plan input, List<FieldPath> targets, UnaryOperator<Node> value) {
        Windows windows = new Windows(input);
        Edits edits = new Edits(input.rowType())
                .replace(
                        targets,
                        (scope, member, path) -> List.of(Output.computed(
                                member.field(),
                                windows.resolver()
                                        .in(scope)
                                        .resolve(value.apply(Lookup.nodeOf(input.rowType(), path))))));
        List<Output> outputs = edits.outputs();
        return Shapes.project(step, windows.plan(), outputs);
    }

    /** Makes fields optional, or makes them required and each null in them a bad row. */
    public static Plan setNullable(Plan input, List<FieldPath> targets, boolean nullable) {
        Edits edits = new Edits(input.rowType()).replace(targets, (scope, member, path) -> {
            Term term = nullable ? Choices.optional(member.term()) : Choices.required(member.term());
            return List.of(new Output(
                    (nullable ? member.field().without(Trait.Key.class) : member.field()).withNullable(nullable),
                    term));
        });
        return Shapes.project(nullable ? "makeOptional" : "makeRequired", input, edits.outputs());
    }

    /** Adds a last field to the row, or to the nested record that the target's path leads into. */
    public static Plan add(Plan input, Node target, Node value) {
        RowType row = input.rowType();
        FieldPath holder = FieldPath.ROOT;
        Node name = target;
        if (target instanceof Node.NameRef ref && ref.name().lastIndexOf('.') > 0) {
            int dot = ref.name().lastIndexOf('.');
            Optional<FieldPath> found = structAt(row, ref.name().substring(0, dot));
            holder = found.orElse(holder);
            name = found.isPresent() ? new Node.NameRef(ref.name().substring(dot + 1)) : name;
        } else if (target instanceof Node.FieldRef ref && ref.path().size() > 1) {
            holder = Lookup.path(
                            row,
                            new Node.FieldRef(
                                    ref.owner(),
                                    ref.path().subList(0, ref.path().size() - 1),
                                    null))
                    .throughLists(row);
        }
        Node leaf = name;
        Windows windows = new Windows(input);
        List<Output> outputs = new Edits(row)
                .inside(holder, (scope, members) -> {
                    Output added = Naming.as(leaf, windows.resolver().in(scope).resolve(value));
                    if (added.field().owner() == null
                            && !Lookup.named(
                                            Output.rowType(members),
                                            added.field().column())
                                    .isEmpty()) {
                        throw new ValidationException("there is a field "
                                + Messages.quote(added.field().column()) + " already; change it with set");
                    }
                    return Stream.concat(members.stream(), Stream.of(added)).toList();
                })
                .outputs();
        return Shapes.project("add", windows.plan(), outputs);
    }

    private static Optional<FieldPath> structAt(RowType row, String name) {
        try {
            return Optional.of(Lookup.path(row, new Node.NameRef(name)).throughLists(row))
                    .filter(path -> path.fieldIn(row).type() instanceof RowType);
        } catch (ValidationException noSuchField) {
            return Optional.empty();
        }
    }

    /** Replaces each nested list of records by what some steps make of its elements. */
    public static Plan within(Plan input, Node target, Function<Read, Plan> steps) {
        Edits edits = new Edits(input.rowType())
                .replace(List.of(Lookup.path(input.rowType(), target)), (scope, member, path) -> {
                    if (!(member.field().type() instanceof ListType list)
                            || !(list.element() instanceof RowType element)
                            || list.elementNullable()) {
                        throw new ValidationException(target + " is "
                                + member.field().type() + ", but this needs a list of records that are not null");
                    }
                    RowType fields = element.ownedBy(null);
                    Read elements = new Read(new BatchSource(fields, List.of()), fields);
                    return List.of(Output.computed(
                            member.field(), SubFlows.apply(member.term(), elements, steps.apply(elements))));
                });
        return Shapes.project("within", input, edits.outputs());
    }

    /** Fills each declared field from its own column, or else from the only column of its name. */
    public static Plan as(Plan input, RowType declared) {
        RowType row = input.rowType();
        List<Output> outputs = new ArrayList<>();
        Problems problems = new Problems();
        for (Field field : declared.fields()) {
            problems.check(() -> outputs.add(fill(row, field)));
        }
        problems.raise();
        return new Project("as", input, outputs);
    }

    private static Output fill(RowType row, Field field) {
        List<Integer> found = Lookup.owned(row, field.owner(), field.name());
        if (found.isEmpty()) {
            found = Lookup.similar(row, field.name(), field, column -> true);
        }
        if (!found.isEmpty()) {
            String remedy = "remove or rename one of them or, if they are a join's key, join with using(name)";
            return Coercion.assign(Term.Column.of(row, Lookup.only(row, found, field.label(), remedy)), field);
        }
        if (field.isRequired()) {
            throw new ValidationException("no column for the required field " + field.label()
                    + Messages.suggestion(field.column(), row.columns()) + " Fields here: "
                    + Messages.list(row.columns()));
        }
        Lazy<FieldBinder> absent = new Lazy<>(() -> FieldBinder.absent(field));
        return new Output(
                field,
                new Term.Apply(
                        "default",
                        field.type(),
                        field.nullable(),
                        List.of(),
                        true,
                        in -> absent.get().defaults(in.size(), in.faults().in(field))));
    }

    /** Adds a field that is computed from the sources, and drops those. It may take the name of one of them. */
    public static Plan fuse(Plan input, List<FieldPath> sources, String name, Node value) {
        RowType row = input.rowType();
        List<FieldPath> namesakes = sources.stream()
                .filter(path -> path.nameIn(row).equals(name)
                        || (path.length() == 1 && path.fieldIn(row).name().equals(name)))
                .limit(1)
                .toList();
        if (namesakes.isEmpty()) {
            return Shapes.remove(add(input, new Node.NameRef(name), value), sources);
        }
        return Shapes.remove(
                change("fuse", input, namesakes, old -> value),
                sources.stream().filter(path -> !namesakes.contains(path)).toList());
    }
}
