package dev.schemas.jdbc;

import dev.schemas.ddl.TableName;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.jdbc.LoadOptions.Mode;
import dev.schemas.type.Field;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Compares the rows of a load with the real table, and lists all that stands in the way. */
final class LoadCheck {
    private final Session session;
    private final Catalog catalog;
    private final String label;
    private final LoadOptions options;
    private final TableSchema schema;
    private final List<String> problems = new ArrayList<>();

    LoadCheck(Session session, String label, TableSchema schema, LoadOptions options) {
        this.session = session;
        this.catalog = session.database().catalog(session);
        this.label = label;
        this.options = options;
        this.schema = schema;
    }

    /** Returns the table, or nothing if it is missing and can be created; throws {@link ValidationException}. */
    Optional<Target> run() throws SQLException {
        if (session.database() instanceof HiveServer) {
            throw new ValidationException(label
                    + ": Hive has no transactions over JDBC; load it with Hive.table, of dev.schemas:schemas-hive");
        }
        Optional<TableName> table = catalog.find(schema.name());
        Optional<Target> target = Optional.empty();
        if (table.isPresent()) {
            target = Optional.of(options.deletes() ? toDeleteFrom(table.get()) : existing(table.get()));
        } else if (options.deletes()) {
            problems.add("no such table; create it with migrate(schema)");
        } else {
            missing();
        }
        raise(label, problems);
        return target;
    }

    static void raise(String label, List<String> problems) {
        if (!problems.isEmpty()) {
            throw new ValidationException(
                    label + (problems.size() == 1 ? ": " : ":\n  ") + String.join("\n  ", problems));
        }
    }

    private void missing() throws SQLException {
        Database database = session.database();
        database.dialect().problems(schema).forEach(problem -> problems.add(problem.toString()));
        if (options.mode() == Mode.UPSERT && keyFields().isEmpty()) {
            problems.add("upsert needs a key; mark fields with @Key, or name them in upsert(...)");
        }
        if (session.isInCallersTransaction() && !database.hasTransactionalDdl()) {
            problems.add("the table is missing, and creating it would commit the open transaction; call migrate(schema)"
                    + " before the transaction begins");
        }
    }

    private Target existing(TableName table) throws SQLException {
        TableFit fit = TableFit.of(session.database(), label, catalog.columns(table), schema.rowType());
        problems.addAll(fit.problems());
        catalog.loadFault(table).ifPresent(problems::add);
        if (options.mode() == Mode.INTO_EMPTY && catalog.holdsRows(table)) {
            problems.add("the table already holds rows; say append(), replace() or upsert()");
        }
        if (options.mode() == Mode.REPLACE) {
            for (String other : catalog.cascadesFrom(table)) {
                problems.add("replace() would also change " + Messages.quote(other)
                        + ", whose foreign key acts on delete; use upsert()");
            }
        }
        List<String> keys =
                options.mode() == Mode.UPSERT && fit.problems().isEmpty() ? keys(table, fit.writers()) : List.of();
        return new Target(catalog.sql(table), table.table(), fit.writers(), keys, options.bulk());
    }

    private Target toDeleteFrom(TableName table) throws SQLException {
        TableFit fit = TableFit.ofFields(session.database(), label, catalog.columns(table), schema.rowType());
        problems.addAll(fit.problems());
        catalog.loadFault(table).ifPresent(problems::add);
        if (schema.rowType().size() == 0 || options.rowNumbers() != null) {
            problems.add("deleteMatching() needs a field to match, and takes no rowNumbers(...)");
        }
        for (Field field : schema.rowType().fields()) {
            if (field.nullable() || field.type().isNested()) {
                problems.add("deleteMatching() cannot match by " + field.label() + ", which "
                        + (field.nullable() ? "may be null" : "is nested")
                        + "; select only the fields of a key, and make them required");
            }
        }
        return new Target(catalog.sql(table), table.table(), fit.writers(), List.of(), false);
    }

    private List<String> keys(TableName table, List<ColumnWriter> writers) throws SQLException {
        List<String> primary = catalog.primaryKey(table);
        List<String> keys = keyFields().isEmpty()
                ? primary
                : writers.stream()
                        .filter(writer -> writer.field().has(Trait.Key.class))
                        .map(writer -> writer.column().name())
                        .toList();
        List<String> written =
                writers.stream().map(writer -> writer.column().name()).toList();
        if (keys.isEmpty() || !written.containsAll(keys)) {
            problems.add("upsert needs a key; mark fields with @Key, or name them in upsert(...)");
        } else if (!Set.copyOf(keys).equals(Set.copyOf(primary))
                && !catalog.uniqueIndexes(table).contains(Set.copyOf(keys))) {
            problems.add("upsert needs a primary key or unique constraint on (" + Messages.list(keys)
                    + "); add one, or name other keys");
        }
        return keys;
    }

    private List<Field> keyFields() {
        return schema.rowType().fields().stream()
                .filter(field -> field.has(Trait.Key.class))
                .toList();
    }
}
