package dev.schemas.ddl;

import dev.schemas.ddl.Pairing.Pair;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Changes a Hive table's metadata. The files stay as they are, and Hive finds their columns by name. */
final class HiveMigration {
    private static final String REWRITE = "write the table's files again";

    private final HiveDialect dialect;
    private final SchemaDiff diff;

    HiveMigration(HiveDialect dialect, SchemaDiff diff) {
        this.dialect = dialect;
        this.diff = diff;
    }

    List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        if (changesPartitions()) {
            problems.add(new Problem("", "hive cannot change the partitions of a table", "write a new table"));
        }
        compare("", stored(diff.before()), stored(diff.after()), problems);
        return problems;
    }

    private boolean changesPartitions() {
        return !partitions(diff.before()).equals(partitions(diff.after()));
    }

    private List<String> partitions(TableSchema table) {
        return table.rowType().having(Trait.Partition.class).stream()
                .map(field -> dialect.quote(field.column()))
                .toList();
    }

    private void compare(String path, Type before, Type after, List<Problem> problems) {
        if (before instanceof RowType from && after instanceof RowType to) {
            for (Pair pair : Pairing.of(from, to).kept()) {
                String at = Columns.join(path, pair.after().name());
                if (!pair.before().column().equalsIgnoreCase(pair.after().column())) {
                    problems.add(new Problem(at, "hive reads a renamed column of older files as null", REWRITE));
                }
                compare(at, pair.before().type(), pair.after().type(), problems);
            }
        } else if (before instanceof ListType from && after instanceof ListType to) {
            compare(path, from.element(), to.element(), problems);
        } else if (before instanceof MapType from && after instanceof MapType to) {
            compare(path, from.key(), to.key(), problems);
            compare(path, from.value(), to.value(), problems);
        } else if (!readsRight(before, after)) {
            problems.add(new Problem(path, "hive misreads the " + before + " of older files as " + after, REWRITE));
        }
    }

    private boolean readsRight(Type before, Type after) {
        boolean sameScale = after instanceof DecimalType to
                ? before instanceof DecimalType from && from.scale() == to.scale()
                : !before.isNested();
        return dialect.columnType(before).equals(dialect.columnType(after))
                || (sameScale && Widening.holdsAll(before, after));
    }

    List<String> write() {
        String notes = problems().stream()
                .map(problem -> "-- " + problem.toString().replaceAll("[\\p{Cc};$]", " ") + "\n")
                .collect(Collectors.joining());
        List<String> statements = changesPartitions() ? new ArrayList<>() : statements();
        if (!notes.isEmpty()) {
            statements.add(0, notes + (statements.isEmpty() ? "" : statements.remove(0)));
        }
        return List.copyOf(statements);
    }

    private List<String> statements() {
        List<String> statements = new ArrayList<>();
        String table = dialect.table(diff.after());
        if (!table.equals(dialect.table(diff.before()))) {
            statements.add("ALTER TABLE " + dialect.table(diff.before()) + " RENAME TO " + table);
        }
        String alter = "ALTER TABLE " + table + " ";
        String cascade = partitions(diff.after()).isEmpty() ? "" : " CASCADE";
        Pairing pairing = Pairing.of(stored(diff.before()), stored(diff.after()));
        for (Pair pair : pairing.kept()) {
            String definition = dialect.definition(pair.after(), "");
            if (!definition.equals(dialect.definition(pair.before(), ""))) {
                statements.add(
                        alter + "CHANGE COLUMN " + dialect.quote(pair.before().column()) + " " + definition + cascade);
            }
        }
        if (!pairing.removed().isEmpty()) {
            statements.add(alter + "REPLACE COLUMNS " + block(HiveDialect.stored(diff.after())) + cascade);
        } else if (!pairing.added().isEmpty()) {
            statements.add(alter + "ADD COLUMNS " + block(pairing.added()) + cascade);
        }
        for (Pair pair :
                Pairing.of(diff.before().rowType(), diff.after().rowType()).kept()) {
            String type = dialect.columnType(pair.after().type());
            if (pair.after().has(Trait.Partition.class)
                    && !type.equals(dialect.columnType(pair.before().type()))) {
                statements.add(alter + "PARTITION COLUMN ("
                        + dialect.quote(pair.after().column()) + " " + type + ")");
            }
        }
        // The metastore compares columns by position, and knows fewer safe changes of type than its readers do.
        boolean reshapes = pairing.kept().stream()
                .anyMatch(pair -> (pair.after().type().isNested()
                                || readsRight(pair.before().type(), pair.after().type()))
                        && !dialect.columnType(pair.after().type())
                                .equals(dialect.columnType(pair.before().type())));
        if (reshapes || !pairing.removed().isEmpty()) {
            statements.addAll(0, checkPositions(false));
            statements.addAll(checkPositions(true));
        }
        return statements;
    }

    /** The first reaches a metastore inside the server, and the second one that runs by itself. */
    private static List<String> checkPositions(boolean on) {
        String setting = "metastore.disallow.incompatible.col.type.changes=" + on;
        return List.of("SET hive." + setting, "SET metaconf:" + setting);
    }

    private String block(List<Field> fields) {
        return SqlText.block(
                fields.stream().map(field -> dialect.definition(field, "")).toList());
    }

    private static RowType stored(TableSchema table) {
        return new RowType(HiveDialect.stored(table));
    }
}
