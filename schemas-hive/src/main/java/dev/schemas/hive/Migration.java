package dev.schemas.hive;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.ddl.Change;
import dev.schemas.ddl.SchemaDiff;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the statements that bring a live table up to a record. */
final class Migration {
    private Migration() {}

    static List<String> of(Metastore table, Options options, RowType given, boolean dropping) {
        return of(table, table.columns(), options, given, dropping);
    }

    /** Does the same for a table that will have these columns by then. */
    static List<String> of(Metastore table, RowType columns, Options options, RowType given, boolean dropping) {
        RowType row = options.partitioned(given);
        ColumnMatch match = ColumnMatch.of(table.label(), columns.columns(), row);
        List<Field> before = new ArrayList<>(columns.fields());
        List<@Nullable Field> kept = new ArrayList<>(dropping ? Collections.nCopies(before.size(), null) : before);
        List<Field> added = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            Field field = row.field(i);
            int at = match.columnOf(i);
            if (at < 0) {
                added.add(field);
                continue;
            }
            // Only names and types are compared: Hive enforces nothing else, and a load takes the table's partitions.
            Field column = before.get(at);
            boolean renamed = !Names.matchKey(column.column()).equals(Names.matchKey(field.column()));
            Field after = (renamed
                            ? column.withColumn(field.column()).with(new Trait.RenamedFrom(List.of(column.column())))
                            : column)
                    .withName(field.name())
                    .withType(field.type());
            kept.set(
                    at,
                    field.has(Trait.Partition.class) && !column.has(Trait.Partition.class)
                            ? after.with(new Trait.Partition())
                            : after);
            if (Metastore.DIALECT.columnType(column.type()).equals(Metastore.DIALECT.columnType(field.type()))) {
                before.set(at, column.withType(field.type()));
            }
        }
        String name = table.name().render(part -> part);
        SchemaDiff diff = SchemaDiff.between(
                new TableSchema(name, new RowType(before)),
                new TableSchema(
                        name,
                        new RowType(Stream.concat(kept.stream().flatMap(Stream::ofNullable), added.stream())
                                .toList())));
        refuse(table, diff, dropping);
        return Metastore.DIALECT.alter(diff);
    }

    private static void refuse(Metastore table, SchemaDiff diff, boolean dropping) {
        List<String> problems = new ArrayList<>();
        Metastore.DIALECT.migrationProblems(diff).forEach(problem -> problems.add(problem.toString()));
        for (Change change : diff.changes()) {
            if (change.kind() == Change.Kind.ADDED && change.breaking()) {
                problems.add(change.toString());
            } else if (change.kind() == Change.Kind.REMOVED && !dropping) {
                problems.add(change.path()
                        + ": the record lacks this member of a struct; add it, or call migrateDroppingColumns");
            } else if (change.kind() == Change.Kind.REMOVED
                    && !table.description().isParquet()) {
                problems.add(change.path()
                        + ": only in Parquet can a column be dropped without shifting the others; write a new table");
            }
        }
        if (!problems.isEmpty()) {
            boolean renames = diff.changes().stream().anyMatch(change -> change.kind() == Change.Kind.RENAMED);
            throw new ValidationException(table.label() + " cannot be migrated:\n  " + String.join("\n  ", problems)
                    + (renames ? "\n  migrateRewritingFiles renames a top-level column of a Parquet table" : ""));
        }
    }
}
