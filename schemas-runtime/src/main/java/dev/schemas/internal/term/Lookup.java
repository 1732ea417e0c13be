package dev.schemas.internal.term;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which value of a row a typed field or a name means. */
public final class Lookup {
    private Lookup() {}

    /** Tells whether an expression names a place in the row rather than computing something. */
    public static boolean isPath(Node node) {
        return node instanceof Node.FieldRef
                || node instanceof Node.NameRef
                || (node instanceof Node.Call call
                        && call.op() == Op.EACH
                        && isPath(call.arguments().get(0)));
    }

    /**
     * Finds what an expression names.
     *
     * @throws ValidationException if it names nothing, or two columns, or is computed
     */
    public static FieldPath path(RowType row, Node node) {
        if (node instanceof Node.FieldRef field) {
            FieldPath path = FieldPath.ROOT.then(column(row, field));
            for (String name : field.path().subList(1, field.path().size())) {
                path = member(row, path, name, field);
            }
            return path;
        }
        if (node instanceof Node.NameRef name) {
            return byName(row, FieldPath.ROOT, name.name());
        }
        if (!isPath(node)) {
            throw new ValidationException(node + " is computed, but a field is needed here");
        }
        return element(row, path(row, ((Node.Call) node).arguments().get(0)));
    }

    /** Returns an expression that names a path. */
    public static Node nodeOf(RowType row, FieldPath path) {
        if (path.last() == FieldPath.ELEMENT) {
            return new Node.Call(Op.EACH, List.of(nodeOf(row, path.parent())));
        }
        List<String> names = IntStream.range(0, path.length())
                .filter(i -> path.steps().get(i) != FieldPath.ELEMENT)
                .mapToObj(i -> path.prefix(i + 1).fieldIn(row).name())
                .toList();
        return new Node.FieldRef(
                Objects.requireNonNullElse(row.field(path.steps().get(0)).owner(), ""), names, path.fieldIn(row));
    }

    /** Returns the indexes of the fields that have this Java name or column name. */
    public static List<Integer> named(RowType row, String name) {
        return FieldIndex.of(row).named(name);
    }

    /** Returns the indexes of the fields that have this owner and Java name. */
    public static List<Integer> owned(RowType row, @Nullable String owner, String name) {
        return passing(
                row,
                named(row, name),
                field -> Objects.equals(owner, field.owner()) && field.name().equals(name));
    }

    private static List<Integer> passing(RowType row, List<Integer> candidates, Predicate<Field> test) {
        return candidates.stream().filter(i -> test.test(row.field(i))).toList();
    }

    /** Returns the indexes of the fields that pass a test. */
    public static List<Integer> matching(RowType row, Predicate<Field> test) {
        return IntStream.range(0, row.size())
                .filter(i -> test.test(row.field(i)))
                .boxed()
                .toList();
    }

    /** Returns the only index, or explains that {@code wanted} is ambiguous. */
    public static int only(RowType row, List<Integer> found, Object wanted) {
        return only(row, found, wanted, "use a typed field, or rename one of them");
    }

    /** Does the same, with another remedy. */
    public static int only(RowType row, List<Integer> found, Object wanted, String remedy) {
        if (found.size() > 1) {
            throw new ValidationException(wanted + " could mean "
                    + found.stream().map(i -> row.field(i).label()).collect(Collectors.joining(" or "))
                    + "; " + remedy);
        }
        return found.get(0);
    }

    private static int column(RowType row, Node.FieldRef ref) {
        String name = ref.path().get(0);
        List<Integer> found = owned(row, ref.owner(), name);
        if (found.isEmpty()) {
            found = similar(row, name, ref.path().size() == 1 ? ref.declared() : null, field -> field.owner() == null);
        }
        if (!found.isEmpty()) {
            return only(row, found, ref);
        }
        List<Integer> foreign = named(row, name);
        String hint = foreign.isEmpty()
                ? Messages.suggestion(
                        name, row.fields().stream().map(Field::name).toList())
                : "; did you mean " + row.field(foreign.get(0)).label() + "?";
        throw new ValidationException("no field " + Names.simple(ref.owner()) + "." + name + hint + fieldsHere(row));
    }

    /** Finds, among some fields, those that a declared field would read: by exact name first, then as files are matched. */
    public static List<Integer> similar(RowType row, String name, @Nullable Field declared, Predicate<Field> among) {
        String column = declared == null ? Names.snakeCase(name) : declared.column();
        FieldIndex index = FieldIndex.of(row);
        List<Integer> exact = passing(
                row,
                Stream.concat(index.named(name).stream(), index.named(column).stream())
                        .distinct()
                        .sorted()
                        .toList(),
                among.and(field -> field.name().equals(name) || field.column().equals(column)));
        return exact.isEmpty() ? passing(row, index.resembling(column), among) : exact;
    }

    private static FieldPath member(RowType row, FieldPath parent, String name, Node.FieldRef ref) {
        FieldPath holder = parent.throughLists(row);
        RowType struct = holder.fieldIn(row).type() instanceof RowType members ? members : RowType.of();
        List<Integer> found = similar(
                struct,
                name,
                name.equals(ref.path().get(ref.path().size() - 1)) ? ref.declared() : null,
                field -> true);
        if (found.isEmpty()) {
            throw new ValidationException(
                    "no field " + ref + Messages.suggestion(name, struct.columns()) + fieldsHere(struct));
        }
        return holder.then(only(struct, found, ref));
    }

    private static FieldPath byName(RowType row, FieldPath holder, String text) {
        RowType struct = (RowType) holder.fieldIn(row).type();
        // The whole text is tried first, since a column's name may hold dots.
        for (int end = text.length();
                end > 0;
                end = Math.max(text.lastIndexOf('.', end - 1), text.lastIndexOf("[]", end - 1))) {
            String head = text.substring(0, end);
            List<Integer> found = named(struct, head);
            if (found.isEmpty()) {
                found = matching(
                        struct,
                        field -> field.owner() != null
                                && (field.label().equals(head)
                                        || (Names.simple(field.owner()) + "." + field.column()).equals(head)));
            }
            if (!found.isEmpty()) {
                return rest(row, holder.then(only(struct, found, Messages.quote(head))), text.substring(end));
            }
        }
        throw new ValidationException(
                "no field " + Messages.quote(text) + Messages.suggestion(text, struct.columns()) + fieldsHere(struct));
    }

    private static FieldPath rest(RowType row, FieldPath path, String text) {
        if (text.isEmpty()) {
            return path;
        }
        if (text.startsWith("[]")) {
            return rest(row, element(row, path), text.substring(2));
        }
        FieldPath holder = path.throughLists(row);
        if (!(holder.fieldIn(row).type() instanceof RowType)) {
            throw new ValidationException("no field " + Messages.quote(text.substring(1)) + " in " + path.nameIn(row)
                    + ", which is " + path.fieldIn(row).type());
        }
        return byName(row, holder, text.substring(1));
    }

    private static FieldPath element(RowType row, FieldPath list) {
        if (!(list.fieldIn(row).type() instanceof ListType)) {
            throw new ValidationException(
                    list.nameIn(row) + " is " + list.fieldIn(row).type() + ", not a list");
        }
        return list.then(FieldPath.ELEMENT);
    }

    private static String fieldsHere(RowType row) {
        return " Fields here: " + Messages.list(row.columns());
    }
}
