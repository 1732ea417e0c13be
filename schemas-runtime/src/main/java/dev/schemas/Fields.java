package dev.schemas;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Node;
import dev.schemas.internal.term.FieldPath;
import dev.schemas.internal.term.Lookup;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks several fields at once for a step. Which they are is settled when the step is added. */
public final class Fields {
    private final Picker picker;

    private interface Picker {
        Stream<FieldPath> pick(RowType row, FieldPath holder);
    }

    private Fields(Picker picker) {
        this.picker = picker;
    }

    /** Picks these fields, at any depth, in this order. */
    public static Fields of(Expr... fields) {
        List<Expr> listed = List.of(fields);
        return new Fields((row, holder) -> {
            RowType members = (RowType) holder.fieldIn(row).type();
            return listed.stream()
                    .map(field -> field.node() instanceof Node.NameRef
                            ? new FieldPath(Stream.concat(
                                            holder.steps().stream(),
                                            Lookup.path(members, field.node()).steps().stream())
                                    .toList())
                            : Lookup.path(row, field.node()));
        });
    }

    public static Fields of(String... names) {
        return of(Arrays.stream(names).map(Exprs::col).toArray(Expr[]::new));
    }

    /** Picks every field, but not those inside them. */
    public static Fields all() {
        return where(field -> true);
    }

    /** Picks every field but these. */
    public static Fields allBut(Expr... fields) {
        return all().except(of(fields));
    }

    public static Fields allBut(String... names) {
        return all().except(of(names));
    }

    /** Picks by position, from 0; -1 is the last. */
    public static Fields at(int... positions) {
        int[] listed = positions.clone();
        return new Fields((row, holder) -> Arrays.stream(listed).mapToObj(position -> {
            int size = ((RowType) holder.fieldIn(row).type()).size();
            if (position >= size || position < -size) {
                throw new ValidationException("no field at position " + position + "; there are " + size);
            }
            return holder.then(Math.floorMod(position, size));
        }));
    }

    /** Picks the fields whose whole column name matches a regular expression. */
    public static Fields matching(String regex) {
        try {
            Pattern pattern = Pattern.compile(regex);
            return where(field -> pattern.matcher(field.column()).matches());
        } catch (PatternSyntaxException e) {
            throw new ValidationException(
                    Messages.quote(regex) + " is not a regular expression: " + e.getDescription(), e);
        }
    }

    /** Picks by type: {@code ofType(Type::isNumeric)}, {@code ofType(Scalar.TEXT::equals)}. */
    public static Fields ofType(Predicate<Type> test) {
        return where(field -> test.test(field.type()));
    }

    /** Picks the fields that pass a test, but not those inside them. */
    public static Fields where(Predicate<Field> test) {
        return new Fields((row, holder) -> Lookup.matching(
                        (RowType) holder.fieldIn(row).type(), test)
                .stream()
                .map(holder::then));
    }

    /** Picks, at every depth and through lists, each value that is neither a nested record nor a list. */
    public static Fields leaves() {
        return new Fields(Fields::leavesOf);
    }

    private static Stream<FieldPath> leavesOf(RowType row, FieldPath path) {
        FieldPath inner = path.throughLists(row);
        return inner.fieldIn(row).type() instanceof RowType members
                ? IntStream.range(0, members.size()).boxed().flatMap(i -> leavesOf(row, inner.then(i)))
                : Stream.of(inner);
    }

    /** Keeps those of these fields whose type passes a test: {@code leaves().thatAre(Type::isNumeric)}. */
    public Fields thatAre(Predicate<Type> test) {
        return new Fields((row, holder) -> picker.pick(row, holder)
                .filter(path -> test.test(path.fieldIn(row).type())));
    }

    /** Picks these fields, and then those. */
    public Fields and(Fields more) {
        return new Fields((row, holder) -> Stream.concat(picker.pick(row, holder), more.picker.pick(row, holder)));
    }

    /** Leaves out those fields, and all that is inside them. */
    public Fields except(Fields others) {
        return new Fields((row, holder) -> {
            Set<FieldPath> left = others.picker.pick(row, holder).collect(Collectors.toSet());
            return picker.pick(row, holder).filter(path -> !path.isWithin(left));
        });
    }

    /** Picks among the fields of a nested record, or of the records in a list, instead of the row's own. */
    public Fields in(Expr nested) {
        return new Fields((row, holder) -> of(nested).picker.pick(row, holder).flatMap(path -> {
            FieldPath inner = path.throughLists(row);
            if (!(inner.fieldIn(row).type() instanceof RowType)) {
                throw new ValidationException(
                        nested + " is " + path.fieldIn(row).type() + ", which has no fields");
            }
            return picker.pick(row, inner);
        }));
    }

    public Fields in(String nested) {
        return in(Exprs.col(nested));
    }

    List<FieldPath> resolve(RowType row) {
        return picker.pick(row, FieldPath.ROOT).distinct().toList();
    }
}
