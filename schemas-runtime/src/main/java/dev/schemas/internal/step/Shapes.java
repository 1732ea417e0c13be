package dev.schemas.internal.step;

import dev.schemas.error.ValidationException;
import dev.schemas.internal.function.Composites;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.FieldPath;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The verbs that change which fields a row has and where they are, but no value. */
public final class Shapes {
    private Shapes() {}

    public static Plan retain(Plan input, List<FieldPath> targets) {
        Set<FieldPath> all = new HashSet<>(targets);
        List<FieldPath> kept = targets.stream()
                .filter(target -> !target.parent().isWithin(all))
                .flatMap(target -> IntStream.rangeClosed(1, target.length()).mapToObj(target::prefix))
                .toList();
        Edits edits = new Edits(input.rowType()).inside(FieldPath.ROOT, (scope, members) -> List.of());
        return project(
                "retain",
                input,
                edits.groups(
                                kept,
                                (scope, members, picked) -> picked.stream()
                                        .sorted()
                                        .map(members::get)
                                        .toList())
                        .outputs());
    }

    public static Plan remove(Plan input, List<FieldPath> targets) {
        return project(
                "remove",
                input,
                new Edits(input.rowType())
                        .replace(targets, (scope, member, path) -> List.of())
                        .outputs());
    }

    public static Plan rename(Plan input, List<FieldPath> targets, UnaryOperator<String> naming) {
        Edits edits = new Edits(input.rowType())
                .replace(
                        targets,
                        (scope, member, path) -> List.of(
                                member.renamed(naming.apply(member.field().column()))));
        return project("rename", input, edits.outputs());
    }

    /** Moves the targets to the front of their holders, in the order given. */
    public static Plan reorder(Plan input, List<FieldPath> targets) {
        Edits edits = new Edits(input.rowType())
                .groups(
                        targets,
                        (scope, members, picked) -> Stream.concat(
                                        picked.stream(),
                                        IntStream.range(0, members.size()).boxed())
                                .distinct()
                                .map(members::get)
                                .toList());
        return project("reorder", input, edits.outputs());
    }

    public static Plan nest(Plan input, List<FieldPath> targets, String name) {
        Edits edits = new Edits(input.rowType()).groups(targets, (scope, members, picked) -> {
            List<Output> result = new ArrayList<>();
            int first = Collections.min(picked);
            Set<Integer> nested = new HashSet<>(picked);
            for (int i = 0; i < members.size(); i++) {
                if (i == first) {
                    result.add(struct(name, picked.stream().map(members::get).toList()));
                } else if (!nested.contains(i)) {
                    result.add(members.get(i));
                }
            }
            return result;
        });
        return project("nest", input, edits.outputs());
    }

    /** Returns a struct of outputs. Its sensitive members are marked, so it is not as a whole. */
    static Output struct(String name, List<Output> members) {
        List<Output> inner = members.stream()
                .map(member -> new Output(
                        Keys.stripped(member.field()).withOwner(null).without(Trait.Partition.class), member.term()))
                .toList();
        Edits.requireDistinct(inner);
        Term struct = Composites.struct(inner);
        return new Output(Field.required(name, struct.type()), struct);
    }

    public static Plan unnest(Plan input, List<FieldPath> targets) {
        return project(
                "unnest",
                input,
                new Edits(input.rowType())
                        .replace(targets, (scope, member, path) -> membersOf(member))
                        .outputs());
    }

    /** Returns the members of a struct as fields that can stand beside it. */
    static List<Output> membersOf(Output struct) {
        Coercion.require(struct.term(), type -> type instanceof RowType, "this", "a nested record");
        return Output.membersOf(struct.term()).stream()
                .map(member -> {
                    Field field = Keys.stripped(member.field())
                            .withOwner(null)
                            .without(Trait.Case.class)
                            .without(Trait.Partition.class);
                    return new Output(
                            struct.field().has(Trait.Sensitive.class) ? field.with(new Trait.Sensitive()) : field,
                            member.term());
                })
                .toList();
    }

    public static Plan flatten(Plan input, String separator) {
        return project(
                "flatten",
                input,
                Output.identity(input.rowType()).stream()
                        .flatMap(output -> flattened(output, separator))
                        .toList());
    }

    static Stream<Output> flattened(Output output, String separator) {
        if (!(output.field().type() instanceof RowType)) {
            return Stream.of(output);
        }
        return membersOf(output).stream()
                .map(member -> member.renamed(
                        output.field().column() + separator + member.field().column()))
                .flatMap(member -> flattened(member, separator));
    }

    public static Plan renest(Plan input, String separator) {
        if (separator.isEmpty()) {
            throw new ValidationException("the separator is empty");
        }
        return project("renest", input, renested(Output.identity(input.rowType()), separator));
    }

    private static List<Output> renested(List<Output> members, String separator) {
        Map<Object, List<Output>> groups = new LinkedHashMap<>();
        for (int i = 0; i < members.size(); i++) {
            String name = members.get(i).field().column();
            int cut = name.indexOf(separator, 1);
            if (cut < 0 || cut + separator.length() == name.length()) {
                groups.put(i, List.of(members.get(i)));
            } else {
                groups.computeIfAbsent(name.substring(0, cut), prefix -> new ArrayList<>())
                        .add(members.get(i).renamed(name.substring(cut + separator.length())));
            }
        }
        return groups.entrySet().stream()
                .map(group -> group.getKey() instanceof String prefix
                        ? struct(prefix, renested(group.getValue(), separator))
                        : group.getValue().get(0))
                .toList();
    }

    public static Plan alias(Plan input, String alias) {
        List<Output> outputs = Output.identity(input.rowType()).stream()
                .map(output -> new Output(output.field().withOwner(alias), output.term()))
                .toList();
        return project("alias", input, outputs);
    }

    /** Makes a projection whose fields can be told apart, and that claims a primary key only if all of it is left. */
    static Plan project(String step, Plan input, List<Output> outputs) {
        Edits.requireDistinct(outputs);
        return new Project(step, input, Keys.keptIfWhole(input.rowType(), outputs));
    }
}
