package dev.schemas.hive;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.hive.Options.Mode;
import dev.schemas.hive.Options.Route;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.io.Staging;
import dev.schemas.jdbc.HiveLink;
import dev.schemas.jdbc.HiveSession;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A Hive table, to read or to load. A load writes the table's files, commits them, and then registers their partitions.
 * It creates a missing table, and refuses one that holds rows (in a partition that it writes) unless told to
 * {@link #append}, {@link #replacePartitions} or {@link #replace}. Each option returns a changed copy.
 */
public final class HiveTable implements Source, Sink {
    private final HiveLink link;
    private final String table;
    private final Source server;
    private final Options options;

    HiveTable(HiveLink link, String table, Source server) {
        this(link, table, server, new Options());
    }

    private HiveTable(HiveLink link, String table, Source server, Options options) {
        this.link = link;
        this.table = table;
        this.server = server;
        this.options = options;
    }

    /** Adds to the rows that are there. */
    public HiveTable append() {
        return with(copy -> copy.mode = Mode.APPEND);
    }

    /** Replaces each partition that the write has a row for, and keeps the others. */
    public HiveTable replacePartitions() {
        return with(copy -> copy.mode = Mode.REPLACE_PARTITIONS);
    }

    /** Replaces all rows, and drops the partitions that the write has no row for. */
    public HiveTable replace() {
        return with(copy -> copy.mode = Mode.REPLACE);
    }

    /** Partitions a new table by these fields, outermost first, in place of those marked {@code @Partition}. */
    public HiveTable partitionBy(String... fields) {
        return with(copy -> copy.keys = List.of(fields));
    }

    /** Puts a new table's files at a path or URI, as the server knows it. */
    public HiveTable location(String location) {
        return with(copy -> copy.location = Places.forHive(location));
    }

    /** Makes a new table a managed one, whose files Hive deletes when it or a partition is dropped. */
    public HiveTable managed() {
        return with(copy -> copy.managed = true);
    }

    /** Stores a new table as text in place of Parquet, with escapes, so that any value reads back the same. */
    public HiveTable delimited(char delimiter) {
        if (!DelimitedFormat.isDelimiter(delimiter)) {
            throw new ValidationException("delimited: " + Messages.quote(String.valueOf(delimiter))
                    + " cannot part Hive's values; use a comma, | or \\u0001");
        }
        return with(copy -> copy.delimiter = delimiter);
    }

    /** Says where this process sees the table's folder, if that is not where the server does. */
    public HiveTable mountedAt(Path folder) {
        return with(copy -> copy.mount = folder.toAbsolutePath().toString());
    }

    /**
     * Has Hive itself insert the rows, from files staged in a folder that this process and the server both know by this
     * name. That serves transactional, bucketed and ORC tables, and those whose folder is out of reach.
     */
    public HiveTable stagedAt(String folder) {
        return with(copy -> copy.staging = Places.forHive(folder));
    }

    /** Reads the table's files, and fails where the server would be asked for the rows instead. */
    public HiveTable fromFiles() {
        return with(copy -> copy.route = Route.FILES);
    }

    /** Reads by a query, even if the table's files are at hand. */
    public HiveTable throughServer() {
        return with(copy -> copy.route = Route.SERVER);
    }

    /** Returns the names of the registered partitions, such as {@code origin=JFK/month=3}. */
    public List<String> partitions() {
        return use(found -> found.partitions().stream().map(Partition::name).toList());
    }

    /** Registers each partition folder that has files and that Hive does not know, and returns their names. */
    public List<String> registerPartitions() throws IOException {
        try (HiveSession session = link.open(name())) {
            return new TableFiles(existing(session), options).register();
        }
    }

    /**
     * Drops the partitions that have these values, which may be fewer than the keys, and returns their names. Hive
     * deletes the files of a managed table, and leaves those of an external one.
     */
    public List<String> dropPartitions(Map<String, ? extends @Nullable Object> values) {
        if (values.isEmpty()) {
            throw new ValidationException(name() + ": dropPartitions needs the value of at least one key");
        }
        return use(found -> {
            Partition wanted = Partition.of(name(), found.keys(), values);
            List<Partition> dropped =
                    found.partitions().stream().filter(wanted::covers).toList();
            found.drop(dropped);
            return dropped.stream().map(Partition::name).toList();
        });
    }

    /** Copies a file, or a folder's files, into a table with no partitions. See {@link #loadData(Path, Map)}. */
    public void loadData(Path files) throws IOException {
        loadData(files, Map.of());
    }

    /**
     * Copies a file, or a folder's files, into a partition with LOAD DATA. The server must see them at the same path.
     * Hive checks nothing, so they are first compared with the table.
     */
    public void loadData(Path files, Map<String, ? extends @Nullable Object> partition) throws IOException {
        try (HiveSession session = link.open(name())) {
            LoadData.run(existing(session), options, files, partition);
        }
    }

    /**
     * Brings the table and its partitions up to a record: creates it, or adds and widens its columns. Columns that the
     * record lacks are kept.
     *
     * @return the statements that were run
     * @throws ValidationException before any change, if Hive would then misread the stored rows
     */
    public List<String> migrate(RecordSchema<?> schema) {
        return migrate(schema.rowType(), false);
    }

    /** Does what {@link #migrate} does, and also drops the columns that the record lacks. */
    public List<String> migrateDroppingColumns(RecordSchema<?> schema) {
        return migrate(schema.rowType(), true);
    }

    /**
     * Does what {@link #migrate} does, and also renames the columns that {@code @RenamedFrom} names. Hive finds columns
     * in Parquet by name, so every file is first written again with such a column under both names. Hive thus reads the
     * table right before and after each step, and the call can be repeated after a failure. With nothing to rename, no
     * file is touched. No load may run meanwhile.
     */
    public List<String> migrateRewritingFiles(RecordSchema<?> schema) {
        return migrateRewritingFiles(schema.rowType());
    }

    List<String> migrateRewritingFiles(RowType row) {
        try (HiveSession session = link.open(name())) {
            if (session.find(table).isPresent()) {
                Metastore found = existing(session);
                Renames renames = Renames.of(found, options, row);
                List<String> statements = new ArrayList<>(renames.statements());
                statements.addAll(Migration.of(found, renames.columnsAfter(), options, row, false));
                renames.rewrite(changed -> new HiveTable(link, table, server, changed));
                statements.forEach(session::run);
                return List.copyOf(statements);
            }
        }
        return migrate(row, false);
    }

    List<String> migrate(RowType row, boolean dropping) {
        try (HiveSession session = link.open(name())) {
            List<String> statements = session.find(table).isEmpty()
                    ? List.of(options.create(table, row))
                    : Migration.of(existing(session), options, row, dropping);
            statements.forEach(session::run);
            return statements;
        }
    }

    @Override
    public String name() {
        return server.name();
    }

    @Override
    public RowType discover() throws IOException {
        return server.discover();
    }

    @Override
    public Scan plan(ScanRequest request) throws IOException {
        if (options.route != Route.SERVER) {
            try (HiveSession session = link.open(name())) {
                return new TableFiles(existing(session), options).plan(request);
            } catch (OutOfReach reason) {
                if (options.route == Route.FILES) {
                    throw new ValidationException(name() + ": " + reason.getMessage() + "; leave out fromFiles()");
                }
            }
        }
        return server.plan(request);
    }

    @Override
    public void check(RowType rowType) throws IOException {
        try (HiveSession session = link.open(name())) {
            if (session.find(table).isPresent()) {
                HiveWrite.loadOf(existing(session), options, rowType).check();
            } else {
                HiveWrite.checkNew(name(), table, options, rowType);
            }
        }
    }

    @Override
    public Staging begin(RowType rowType) throws IOException {
        return HiveWrite.begin(link, name(), table, options, rowType);
    }

    @Override
    public String toString() {
        return name();
    }

    private Metastore existing(HiveSession session) {
        return new Metastore(session, name(), session.require(table));
    }

    private <T> T use(Function<Metastore, T> work) {
        try (HiveSession session = link.open(name())) {
            return work.apply(existing(session));
        }
    }

    private HiveTable with(Consumer<Options> change) {
        return new HiveTable(link, table, server, options.with(change));
    }
}
