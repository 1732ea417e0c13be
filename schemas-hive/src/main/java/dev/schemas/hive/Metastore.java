package dev.schemas.hive;

import static java.util.Objects.requireNonNull;

import dev.schemas.ddl.Dialects;
import dev.schemas.ddl.HiveDialect;
import dev.schemas.ddl.TableName;
import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.PartitionNames;
import dev.schemas.jdbc.HiveSession;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One table that exists, and the statements that ask about it and change its partitions. */
final class Metastore {
    static final HiveDialect DIALECT = (HiveDialect) Dialects.named("hive");

    private static final int PARTITIONS_PER_STATEMENT = 200;

    private final HiveSession session;
    private final String label;
    private final TableName name;
    private final RowType columns;
    private final Description description;

    Metastore(HiveSession session, String label, TableName name) {
        this.session = session;
        this.label = label;
        this.name = name;
        // Without this, Hive would leave the escapes of a partition's values as they are.
        if (!session.get("hive.typecheck.on.insert").equals("true")) {
            session.set("hive.typecheck.on.insert", "true");
        }
        this.columns = session.columns(name);
        this.description = describe(new Partition(""));
    }

    HiveSession session() {
        return session;
    }

    String label() {
        return label;
    }

    TableName name() {
        return name;
    }

    String sql() {
        return name.render(DIALECT::quote);
    }

    RowType columns() {
        return columns;
    }

    /** Returns the columns that the files hold. */
    RowType stored() {
        return new RowType(columns.fields().stream()
                .filter(field -> !field.has(Trait.Partition.class))
                .toList());
    }

    List<Field> keys() {
        return columns.having(Trait.Partition.class);
    }

    Description description() {
        return description;
    }

    Description describe(Partition partition) {

        return Description.parse(session.run("DESCRIBE FORMATTED " + sql() + partition.sql()));
    }

    /** Returns the partitions as Hive spells them, by their plain names. */
    Map<Partition, Partition> registered() {
        Map<Partition, Partition> registered = new LinkedHashMap<>();
        List<Field> keys = keys();
        if (!keys.isEmpty()) {
            for (List<@Nullable String> row : session.run("SHOW PARTITIONS " + sql())) {
                Partition partition = new Partition(requireNonNull(row.get(0)));
                if (registered.put(partition.plain(keys), partition) != null) {
                    throw new ValidationException(label + ": the partition " + partition.name()
                            + " is registered under two spellings; drop one");
                }
            }
        }
        return registered;
    }

    List<Partition> partitions() {
        return List.copyOf(registered().keySet());
    }

    /** Returns the location of a folder below the table's. */
    String locationOf(String folder) {
        return folder.isEmpty()
                ? description.location()
                : description.location() + "/" + Partition.inFolder(folder).name();
    }

    /** Refuses a partition that {@link #add} cannot name. */
    void requireAddable(Partition partition) {
        if (hasTypedNull(partition)
                && partition.values().values().stream()
                        .anyMatch(value -> value != null && !DIALECT.text(value).equals("'" + value + "'"))) {
            throw new ValidationException(
                    label + ": Hive cannot register the partition " + partition.name() + ", which has a null key beside"
                            + " a quote, a backslash, a semicolon or a control character; give that key a value");
        }
    }

    /** Registers partitions, each in its folder. */
    void add(Map<Partition, String> folders) {
        folders.keySet().forEach(this::requireAddable);
        add(folders, partition -> !partition.hasNull());
        if (folders.keySet().stream().anyMatch(Partition::hasNull)) {
            // Hive takes its name for null from a statement only while another name has that meaning.
            session.set("hive.exec.default.partition.name", "__HIVE_DEFAULT_PARTITION_" + UUID.randomUUID());
            add(folders, partition -> partition.hasNull() && !hasTypedNull(partition));
            // That name is then no number or date. With the check off, Hive also leaves the escapes in each value.
            session.set("hive.typecheck.on.insert", "false");
            add(folders, this::hasTypedNull);
            session.set("hive.typecheck.on.insert", "true");
            session.set("hive.exec.default.partition.name", PartitionNames.NULL);
        }
    }

    private void add(Map<Partition, String> folders, Predicate<Partition> which) {
        alter(
                " ADD IF NOT EXISTS",
                "",
                folders.entrySet().stream()
                        .filter(entry -> which.test(entry.getKey()))
                        .map(entry -> entry.getKey().sql() + " LOCATION " + DIALECT.text(locationOf(entry.getValue())))
                        .toList());
    }

    private boolean hasTypedNull(Partition partition) {
        Map<String, @Nullable String> values = partition.values();
        return keys().stream().anyMatch(key -> key.type() != Scalar.TEXT && values.get(key.column()) == null);
    }

    void move(Partition partition, String folder) {
        session.run("ALTER TABLE " + sql() + partition.sql() + " SET LOCATION " + DIALECT.text(locationOf(folder)));
    }

    /** Drops partitions, given by their plain names. */
    void drop(Collection<Partition> partitions) {
        if (!partitions.isEmpty()) {
            Map<Partition, Partition> spelt = registered();
            alter(
                    " DROP",
                    ",",
                    partitions.stream()
                            .map(plain -> spelt.getOrDefault(plain, plain).sql())
                            .toList());
        }
    }

    /** Returns how many files the server finds in a partition. */
    long filesSeen(Partition partition) {
        String show =
                "SHOW TABLE EXTENDED IN " + DIALECT.quote(name.parts().get(0)) + " LIKE " + DIALECT.text(name.table());
        return session.run(show + partition.sql()).stream()
                .map(row -> String.valueOf(row.get(0)))
                .filter(line -> line.matches("totalNumberFiles:\\d+"))
                .mapToLong(line -> Long.parseLong(line.substring(line.indexOf(':') + 1)))
                .sum();
    }

    /** Refuses a write that does not say what becomes of the rows in a partition. */
    void requireEmpty(Partition partition) {
        if (filesSeen(partition) > 0
                && (!keys().isEmpty()
                        || !session.run("SELECT 1 FROM " + sql() + " LIMIT 1").isEmpty())) {
            throw new ValidationException(label
                    + (keys().isEmpty()
                            ? ": the table already holds rows; say append() or replace()"
                            : ": the partition " + partition.name()
                                    + " already holds rows; say append(), replacePartitions() or replace()"));
        }
    }

    private void alter(String action, String separator, List<String> clauses) {
        for (int from = 0; from < clauses.size(); from += PARTITIONS_PER_STATEMENT) {
            List<String> some = clauses.subList(from, Math.min(clauses.size(), from + PARTITIONS_PER_STATEMENT));
            session.run("ALTER TABLE " + sql() + action + String.join(separator, some));
        }
    }
}
