package dev.schemas.ddl;

import dev.schemas.ddl.Constraints.Constraint;
import dev.schemas.ddl.Pairing.Pair;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the statements for one diff in standard SQL. Subclasses spell the steps that their system does its own way. */
class Migration {
    final SqlDialect dialect;
    final TableSchema before;
    final TableSchema after;
    final Pairing pairing;
    final List<String> statements = new ArrayList<>();

    /** The table's quoted name at this point of the migration. */
    String table;

    /** The quoted names of the columns that are still to be dropped. */
    final List<String> doomed = new ArrayList<>();

    Migration(SqlDialect dialect, SchemaDiff diff) {
        this.dialect = dialect;
        this.before = diff.before();
        this.after = diff.after();
        this.pairing = Pairing.of(before.rowType(), after.rowType());
        this.table = dialect.tableName(before.name()).render(dialect::quote);
    }

    List<String> write() {
        List<Constraint> earlier = Constraints.of(dialect, before);
        List<Constraint> later = Constraints.of(dialect, after);
        Set<String> touched = new HashSet<>();
        for (Pair pair : pairing.kept()) {
            if (retypes(pair) || renames(pair)) {
                touched.add(pair.before().column());
            }
        }
        pairing.removed().forEach(field -> touched.add(field.column()));
        List<Constraint> staying = earlier.stream()
                .filter(later::contains)
                .filter(constraint -> Collections.disjoint(constraint.columns(), touched))
                .toList();
        // What can refuse the data comes first, since not every system can roll back an ALTER.
        pairing.kept().stream().filter(Migration::mayRound).forEach(this::refuseRounding);
        earlier.stream().filter(constraint -> !staying.contains(constraint)).forEach(this::dropConstraint);
        rename();
        alterColumns();
        later.stream()
                .filter(constraint -> !staying.contains(constraint))
                .forEach(constraint -> alter("ADD " + constraint.definition()));
        return List.copyOf(statements);
    }

    final void rename() {
        TableName target = dialect.tableName(after.name());
        if (!target.equals(dialect.tableName(before.name()))) {
            renameTable(target);
            table = target.render(dialect::quote);
        }
        Set<String> wanted = after.rowType().columns().stream()
                .map(column -> column.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        pairing.removed().forEach(field -> doomed.add(moveAside(field, wanted)));
        Map<Pair, String> current = new LinkedHashMap<>();
        pairing.kept().stream()
                .filter(this::renames)
                .forEach(pair -> current.put(pair, moveAside(pair.before(), wanted)));
        current.forEach((pair, name) -> alter("RENAME COLUMN " + name + " TO " + dialect.column(pair.after())));
    }

    /** Frees a name that another column is about to take, and returns the column's name. */
    private String moveAside(Field field, Set<String> wanted) {
        if (!wanted.contains(field.column().toLowerCase(Locale.ROOT))) {
            return dialect.column(field);
        }
        String aside =
                dialect.quote("schemas_moved_" + before.rowType().fields().indexOf(field));
        alter("RENAME COLUMN " + dialect.column(field) + " TO " + aside);
        return aside;
    }

    final void alterColumns() {
        for (Pair pair : pairing.kept()) {
            modify(pair);
            Optional<String> comment = dialect.comment(pair.after());
            if (!comment.equals(dialect.comment(pair.before()))) {
                dialect.commentOn(table, pair.after(), comment.orElse(null)).ifPresent(statements::add);
            }
        }
        for (Field field : pairing.added()) {
            addColumn(asAdded(field));
            dialect.comment(field)
                    .flatMap(comment -> dialect.commentOn(table, field, comment))
                    .ifPresent(statements::add);
        }
        doomed.forEach(column -> alter("DROP COLUMN " + column));
    }

    /** SQL cannot call a default's method. Stored rows hold null, for which readers give the default. */
    static Field asAdded(Field field) {
        return field.has(Trait.ComputedDefault.class) ? field.withNullable(true) : field;
    }

    static Field asModified(Pair pair) {
        return pair.before().nullable() ? asAdded(pair.after()) : pair.after();
    }

    void renameTable(TableName target) {
        TableName source = dialect.tableName(before.name());
        if (!source.table().equals(target.table())) {
            alter("RENAME TO " + dialect.quote(target.table()));
            table = source.sibling(target.table()).render(dialect::quote);
        }
        int size = target.parts().size();
        if (size > 1 && !source.sibling(target.table()).equals(target)) {
            alter("SET SCHEMA " + dialect.quote(target.parts().get(size - 2)));
        }
    }

    void dropConstraint(Constraint constraint) {
        alter("DROP CONSTRAINT " + constraint.name());
    }

    void addColumn(Field field) {
        alter("ADD COLUMN " + dialect.definition(field));
    }

    void modify(Pair pair) {
        Field field = asModified(pair);
        String column = "ALTER COLUMN " + dialect.column(field);
        Optional<String> was = dialect.defaultLiteral(pair.before());
        Optional<String> is = dialect.defaultLiteral(field);
        if (was.isPresent() && (is.isEmpty() || retypes(pair))) {
            alter(column + " DROP DEFAULT");
        }
        if (retypes(pair)) {
            if (crossesZones(pair)) {
                statements.add("SET TIME ZONE 'UTC'");
            }
            alter(column + " SET DATA TYPE " + dialect.columnType(field) + dialect.using(pair.before(), field));
        }
        if (is.isPresent() && (!is.equals(was) || retypes(pair))) {
            alter(column + " SET DEFAULT " + is.get());
        }
        if (pair.before().nullable() != field.nullable()) {
            fillNulls(pair);
            alter(column + (field.nullable() ? " DROP NOT NULL" : " SET NOT NULL"));
        }
    }

    final void fillNulls(Pair pair) {
        String column = dialect.column(pair.after());
        if (pair.before().nullable() && !pair.after().nullable()) {
            dialect.defaultLiteral(pair.after())
                    .ifPresent(literal -> statements.add(
                            "UPDATE " + table + " SET " + column + " = " + literal + " WHERE " + column + " IS NULL"));
        }
    }

    /** A change of type rounds silently, so a constraint first proves that no value would change. */
    private void refuseRounding(Pair pair) {
        if (retypes(pair)) {
            String name = dialect.quote(dialect.fold("schemas_no_value_is_rounded"));
            if (crossesZones(pair)) {
                statements.add("SET TIME ZONE 'UTC'");
            }
            alter("ADD CONSTRAINT " + name + " CHECK (" + survives(dialect.column(pair.before()), pair) + ")");
            alter("DROP CONSTRAINT " + name);
        }
    }

    /** Returns the condition that a value is the same in the later type. */
    String survives(String value, Pair pair) {
        return "CAST(CAST(" + value + " AS " + dialect.columnType(pair.after()) + ") AS "
                + dialect.columnType(pair.before()) + ") = " + value;
    }

    static boolean mayRound(Pair pair) {
        Type from = pair.before().type();
        Type to = pair.after().type();
        while (from instanceof ListType outer && to instanceof ListType other) {
            from = outer.element();
            to = other.element();
        }
        boolean numbers = from.isNumeric() && to.isNumeric() && !(from.isInteger() && to.isInteger());
        boolean times = from instanceof TimeType && (to instanceof TimeType || to == Scalar.DATE);
        return (numbers || times) && !Widening.holdsAll(from, to);
    }

    /** Between an instant and any other type, databases convert in the session's zone. */
    boolean crossesZones(Pair pair) {
        return isInstant(pair.before().type()) != isInstant(pair.after().type());
    }

    private static boolean isInstant(Type type) {
        return type instanceof TimeType time && time.kind() == TimeType.Kind.INSTANT;
    }

    final boolean retypes(Pair pair) {
        return !dialect.columnType(pair.before()).equals(dialect.columnType(pair.after()));
    }

    final boolean renames(Pair pair) {
        return !dialect.column(pair.before()).equals(dialect.column(pair.after()));
    }

    final void alter(String action) {
        statements.add("ALTER TABLE " + table + " " + action);
    }
}
