package dev.schemas.internal.step;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.function.Composites;
import dev.schemas.internal.term.FieldPath;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Scope;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Changes to the members of the row, or of structs and list elements at any depth in it. They become one projection,
 * which is why every verb that reshapes works through nesting without knowing of it.
 */
final class Edits {
    private final RowType row;
    private final Map<FieldPath, Editor> editors = new HashMap<>();
    private final Set<FieldPath> touched = new HashSet<>();

    /** Changes the members of one holder, after those further inside have been changed. A list has one: its element. */
    @FunctionalInterface
    interface Editor {
        List<Output> edit(Scope scope, List<Output> members);
    }

    /** Changes the members that were picked, which are given by index in the order of picking. */
    @FunctionalInterface
    interface GroupEditor {
        List<Output> edit(Scope scope, List<Output> members, List<Integer> picked);
    }

    /** Gives what takes the place of one member. */
    @FunctionalInterface
    interface Replacer {
        List<Output> replace(Scope scope, Output member, FieldPath path);
    }

    Edits(RowType row) {
        this.row = row;
    }

    Edits inside(FieldPath holder, Editor editor) {
        editors.put(holder, editor);
        IntStream.rangeClosed(0, holder.length()).mapToObj(holder::prefix).forEach(touched::add);
        return this;
    }

    /** Edits each holder that has targets, once. */
    Edits groups(List<FieldPath> targets, GroupEditor editor) {
        targets.stream()
                .distinct()
                .collect(Collectors.groupingBy(FieldPath::parent))
                .forEach((holder, paths) -> inside(
                        holder,
                        (scope, members) -> editor.edit(
                                scope,
                                members,
                                paths.stream()
                                        .map(path -> Math.max(0, path.last()))
                                        .toList())));
        return this;
    }

    Edits replace(List<FieldPath> targets, Replacer replacer) {
        Set<FieldPath> all = new HashSet<>(targets);
        for (FieldPath target : targets) {
            FieldPath holder = target.parent();
            inside(
                    holder,
                    (scope, members) -> IntStream.range(0, members.size())
                            .boxed()
                            .flatMap(i -> {
                                FieldPath path = target.last() == FieldPath.ELEMENT ? target : holder.then(i);
                                return all.contains(path)
                                        ? replacer.replace(scope, members.get(i), path).stream()
                                        : Stream.of(members.get(i));
                            })
                            .toList());
        }
        return this;
    }

    List<Output> outputs() {
        return edit(Scope.of(row), FieldPath.ROOT, Output.identity(row), false);
    }

    private List<Output> edit(Scope scope, FieldPath holder, List<Output> members, boolean list) {
        List<Output> changed = new ArrayList<>(members);
        for (int i = 0; i < members.size(); i++) {
            FieldPath path = holder.then(list ? FieldPath.ELEMENT : i);
            if (touched.contains(path)) {
                Term rebuilt = rebuild(scope, path);
                changed.set(i, new Output(holding(members.get(i).field(), rebuilt), rebuilt));
            }
        }
        Editor editor = editors.get(holder);
        List<Output> result = editor == null ? changed : editor.edit(scope, changed);
        if (result.isEmpty() || (list && result.size() > 1)) {
            throw new ValidationException((holder.length() == 0 ? "the row" : holder.nameIn(row))
                    + (list ? " is a list, so its element must stay one value" : " would have no fields left"));
        }
        requireDistinct(result);
        return result;
    }

    /** A list's plain elements have no field of their own to say that they are sensitive, so the list's says it. */
    private static Field holding(Field field, Term rebuilt) {
        Field typed = field.withType(rebuilt.type());
        boolean marked =
                typed.has(Trait.Sensitive.class) || typed.type().anyField(inner -> inner.has(Trait.Sensitive.class));
        return rebuilt.isSensitive() && !marked ? typed.with(new Trait.Sensitive()) : typed;
    }

    private Term rebuild(Scope scope, FieldPath path) {
        Term value = scope.read(path);
        if (value.type() instanceof ListType) {
            FieldPath element = path.then(FieldPath.ELEMENT);
            Scope inside = scope.entering(element, value);
            Output edited = edit(inside, path, List.of(new Output(element.fieldIn(row), inside.read(element))), true)
                    .get(0);
            return new Term.Each(value, scope.depth(), edited.term());
        }
        Term present = new Term.Present(value);
        return Composites.rebuilt(value, edit(scope.with(path, present), path, Output.membersOf(present), false));
    }

    /** Checks that each field can be told from the others: by its name, or else by the record that owns it. */
    static void requireDistinct(List<Output> outputs) {
        Map<String, Set<Optional<String>>> owners = new HashMap<>();
        for (Output output : outputs) {
            Field field = output.field();
            Set<Optional<String>> others = owners.computeIfAbsent(field.column(), name -> new HashSet<>());
            if (!others.add(Optional.ofNullable(field.owner()))) {
                throw new ValidationException(
                        "there would be two fields called " + Messages.quote(field.column()) + "; rename one of them");
            }
        }
    }
}
