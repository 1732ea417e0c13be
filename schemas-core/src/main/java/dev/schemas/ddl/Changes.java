package dev.schemas.ddl;

import dev.schemas.ddl.Change.Kind;
import dev.schemas.error.Messages;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the changes between two versions of a schema, and judges each. */
final class Changes {
    private final List<Change> found = new ArrayList<>();

    private Changes() {}

    static List<Change> between(TableSchema before, TableSchema after) {
        Changes changes = new Changes();
        if (!before.name().equals(after.name())) {
            changes.add(
                    Kind.TABLE_NAME,
                    "",
                    false,
                    "the table " + Messages.quote(before.name()) + " is now " + Messages.quote(after.name()));
        }
        changes.compareRows("", before.rowType(), after.rowType());
        changes.compareGroup(Kind.KEY, Trait.Key.class, "key", before.rowType(), after.rowType());
        changes.compareGroup(Kind.PARTITION, Trait.Partition.class, "partitioning", before.rowType(), after.rowType());
        return List.copyOf(changes.found);
    }

    private void add(Kind kind, String path, boolean breaking, String message) {
        found.add(new Change(kind, path, breaking, message));
    }

    private void compareGroup(Kind kind, Class<? extends Trait> trait, String what, RowType before, RowType after) {
        if (!Pairing.of(before, after).keeps(trait, before, after)) {
            add(
                    kind,
                    "",
                    true,
                    "the " + what + " was " + columns(trait, before) + " and is now " + columns(trait, after)
                            + ", which stored data does not follow; restore it, or write the data again");
        }
    }

    private static String columns(Class<? extends Trait> trait, RowType row) {
        List<String> columns = new RowType(row.having(trait)).columns();
        return columns.isEmpty() ? "none" : "(" + Messages.list(columns) + ")";
    }

    private void compareRows(String parent, RowType before, RowType after) {
        Pairing pairing = Pairing.of(before, after);
        for (Pairing.Pair pair : pairing.kept()) {
            String path = Columns.join(parent, pair.after().name());
            if (pair.isRenamed()) {
                compareNames(path, pair, before, after);
            }
            compareTypes(path, pair.before().type(), pair.after().type());
            comparePresence(path, pair.before(), pair.after());
            compareTraits(path, pair.before(), pair.after());
        }
        for (Field field : pairing.added()) {
            String path = Columns.join(parent, field.name());
            if (field.isRequired()) {
                add(
                        Kind.ADDED,
                        path,
                        true,
                        "is new and required, but stored rows have no value for it; give it a @Default, make it"
                                + " Optional or, if it had another name, add @RenamedFrom");
            } else {
                add(Kind.ADDED, path, false, "is new");
            }
        }
        for (Field field : pairing.removed()) {
            compareRemoved(Columns.join(parent, field.name()), field, pairing.added());
        }
    }

    private void compareRemoved(String path, Field field, List<Field> added) {
        // A required field that is new breaks stored data by itself.
        Optional<Field> successor = added.stream()
                .filter(other -> !other.isRequired() && other.type().equals(field.type()))
                .findFirst();
        if (field.has(Trait.Case.class)) {
            add(Kind.REMOVED, path, true, "is no longer a case, but stored rows may hold it; restore it");
        } else if (successor.isPresent()) {
            add(
                    Kind.REMOVED,
                    path,
                    true,
                    "is removed and " + successor.get().name()
                            + ", of the same type, is new, so a rename would lose the stored"
                            + " values; add @RenamedFrom(" + Messages.quote(field.column())
                            + "), or make the two changes one after the other");
        } else {
            add(Kind.REMOVED, path, false, "is removed");
        }
    }

    private void compareNames(String path, Pairing.Pair pair, RowType before, RowType after) {
        String from = pair.before().column();
        String to = pair.after().column();
        boolean reused = before.columns().contains(to) || after.columns().contains(from);
        add(
                Kind.RENAMED,
                path,
                reused,
                "the column " + Messages.quote(from) + " is now " + Messages.quote(to)
                        + (reused
                                ? ", but in stored files one of these names means another field; use a new name"
                                : ""));
    }

    private void compareTypes(String path, Type before, Type after) {
        if (before instanceof RowType from && after instanceof RowType to && from.isUnion() == to.isUnion()) {
            compareRows(path, from, to);
        } else if (before instanceof ListType from && after instanceof ListType to) {
            compareTypes(path, from.element(), to.element());
            compareMembers(path, "elements", from.elementNullable(), to.elementNullable());
        } else if (before instanceof MapType from && after instanceof MapType to) {
            compareTypes(path, from.key(), to.key());
            compareTypes(path, from.value(), to.value());
            compareMembers(path, "values", from.valueNullable(), to.valueNullable());
        } else if (before instanceof EnumType from && after instanceof EnumType to) {
            compareSymbols(path, from.symbols(), to.symbols());
        } else if (!before.equals(after)) {
            boolean wider = Widening.holdsAll(before, after);
            add(
                    Kind.TYPE,
                    path,
                    !wider,
                    "was " + before + " and is now " + after
                            + (wider
                                    ? ""
                                    : ", which cannot hold every stored value; keep the type, or add a new field"));
        }
    }

    private void compareMembers(String path, String members, boolean wereNullable, boolean areNullable) {
        if (wereNullable != areNullable) {
            add(
                    Kind.NULLABILITY,
                    path,
                    wereNullable,
                    "its " + members
                            + (areNullable ? " may now be null" : " are now required, but stored ones may be null"));
        }
    }

    private void compareSymbols(String path, List<String> before, List<String> after) {
        List<String> gone =
                before.stream().filter(name -> !after.contains(name)).toList();
        List<String> fresh =
                after.stream().filter(name -> !before.contains(name)).toList();
        if (!gone.isEmpty()) {
            add(
                    Kind.TYPE,
                    path,
                    true,
                    "its enum no longer has " + Messages.list(gone)
                            + ", which stored rows may hold; keep the constant");
        }
        if (!fresh.isEmpty()) {
            add(Kind.TYPE, path, false, "its enum now has " + Messages.list(fresh));
        } else if (gone.isEmpty() && !before.equals(after)) {
            add(Kind.TYPE, path, false, "its enum has another order");
        }
    }

    private void comparePresence(String path, Field before, Field after) {
        boolean nowRequired = after.isRequired() && !before.isRequired();
        if (before.nullable() != after.nullable()) {
            String change = after.nullable() ? "is now optional" : "now has its default in place of null";
            add(
                    Kind.NULLABILITY,
                    path,
                    nowRequired,
                    nowRequired
                            ? "was optional and is now required, but stored rows may hold null; give it a @Default"
                            : change);
        }
        if (differ(Trait.Default.class, before, after) || differ(Trait.ComputedDefault.class, before, after)) {
            boolean breaking = nowRequired && !before.nullable();
            add(
                    Kind.DEFAULT,
                    path,
                    breaking,
                    breaking
                            ? "lost its default, but stored files may have no value for it; keep the @Default"
                            : after.hasDefault() ? "has a new default" : "lost its default");
        }
    }

    private void compareTraits(String path, Field before, Field after) {
        compareBound(path, "minimum", minimum(before), minimum(after), 1);
        compareBound(path, "maximum", maximum(before), maximum(after), -1);
        compareBound(path, "least length", length(Columns.minLength(before)), length(Columns.minLength(after)), 1);
        compareBound(path, "greatest length", greatestLength(before), greatestLength(after), -1);
        if (differ(Trait.Matches.class, before, after)) {
            boolean tighter = after.has(Trait.Matches.class);
            constraint(path, tighter, tighter ? "has a new pattern" : "lost its pattern");
        }
        if (differ(Trait.Unique.class, before, after)) {
            boolean tighter = after.has(Trait.Unique.class);
            constraint(path, tighter, tighter ? "is now unique" : "is no longer unique");
        }
        if (differ(Trait.Comment.class, before, after)) {
            add(Kind.COMMENT, path, false, "has another comment");
        }
        if (differ(Trait.Format.class, before, after)
                || differ(Trait.Truncate.class, before, after)
                || differ(Trait.Rounding.class, before, after)
                || differ(Trait.Sensitive.class, before, after)) {
            add(Kind.HANDLING, path, false, "has another format, rounding or sensitivity");
        }
    }

    /** {@code tighter} is the sign of a move that lets fewer values pass. */
    private void compareBound(
            String path, String what, Optional<BigDecimal> before, Optional<BigDecimal> after, int tighter) {
        int move = before.isPresent() && after.isPresent()
                ? after.get().compareTo(before.get()) * tighter
                : Boolean.compare(after.isPresent(), before.isPresent());
        if (move != 0) {
            constraint(path, move > 0, "its " + what + " was " + show(before) + " and is now " + show(after));
        }
    }

    private void constraint(String path, boolean tighter, String change) {
        add(
                Kind.CONSTRAINT,
                path,
                tighter,
                change + (tighter ? ", which stored rows may break; check them first" : ""));
    }

    private static String show(Optional<BigDecimal> bound) {
        return bound.map(BigDecimal::toString).orElse("none");
    }

    private static Optional<BigDecimal> minimum(Field field) {
        return field.trait(Trait.Min.class).map(Trait.Min::value);
    }

    private static Optional<BigDecimal> maximum(Field field) {
        return field.trait(Trait.Max.class).map(Trait.Max::value);
    }

    private static Optional<BigDecimal> greatestLength(Field field) {
        int longest = Columns.declaredMaxLength(field);
        return longest == Limits.NONE ? Optional.empty() : length(longest);
    }

    private static Optional<BigDecimal> length(int length) {
        return Optional.of(BigDecimal.valueOf(length));
    }

    private static boolean differ(Class<? extends Trait> kind, Field before, Field after) {
        return !before.trait(kind).equals(after.trait(kind));
    }
}
