package dev.schemas.jdbc;

import dev.schemas.ddl.TableName;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.io.Staging;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.util.List;

/**
 * A table, to read or to load. A job's loads into one database are one transaction. A load creates a missing table, and
 * refuses one that holds rows unless told to {@link #append}, {@link #replace} or {@link #upsert}. Immutable: each
 * option returns a copy.
 */
public final class JdbcTable implements Source, Sink {
    private final Connector connector;
    private final String table;
    private final LoadOptions options;

    JdbcTable(Connector connector, String table) {
        this(connector, table, LoadOptions.DEFAULT);
    }

    private JdbcTable(Connector connector, String table, LoadOptions options) {
        this.connector = connector;
        this.table = table;
        this.options = options;
    }

    /** Adds to the rows that the table holds. */
    public JdbcTable append() {
        return with(options.withMode(LoadOptions.Mode.APPEND, List.of()));
    }

    /**
     * Deletes the rows that the table holds, in the load's transaction. The table itself stays. A job may read the
     * table that it replaces, but not through the same {@code Connection}.
     */
    public JdbcTable replace() {
        return with(options.withMode(LoadOptions.Mode.REPLACE, List.of()));
    }

    /**
     * Updates the rows whose key is in the table, and adds the others. Of two rows with one key, the later wins.
     *
     * @param keys the fields of the key; if none are given, those marked {@code @Key}, else the table's primary key
     */
    public JdbcTable upsert(String... keys) {
        return with(options.withMode(LoadOptions.Mode.UPSERT, List.of(keys)));
    }

    /**
     * Deletes each stored row that equals a row of the flow in all the flow's fields, so select only those of a key. A
     * later write of the same job may load this table, in the same transaction.
     */
    public JdbcTable deleteMatching() {
        return with(options.withMode(LoadOptions.Mode.DELETE, List.of()));
    }

    /** Numbers the rows in one more column, from 1 or from after the largest number that the column holds. */
    public JdbcTable rowNumbers(String column) {
        return with(new LoadOptions(options.mode(), options.keys(), column, options.bulk()));
    }

    /** Loads with INSERT statements, for a view or a table with rules or row security, which COPY does not serve. */
    public JdbcTable withInserts() {
        return with(new LoadOptions(options.mode(), options.keys(), options.rowNumbers(), false));
    }

    /** Lists how the table differs from a record, whether or not that would stop a load. */
    public List<String> differences(RecordSchema<?> schema) {
        return connector.use(name(), session -> drift(session, schema).differences());
    }

    /**
     * Brings the table up to a record: creates it, or adds, renames and widens its columns. Columns that the record
     * lacks are kept.
     *
     * @return the statements that were run
     * @throws ValidationException before any change, if a difference cannot be mended without risk to stored data
     */
    public List<String> migrate(RecordSchema<?> schema) {
        return connector.use(name(), session -> drift(session, schema).migrate(false));
    }

    /** Does what {@link #migrate} does, and also drops the columns that the record lacks, with their data. */
    public List<String> migrateDroppingColumns(RecordSchema<?> schema) {
        return connector.use(name(), session -> drift(session, schema).migrate(true));
    }

    @Override
    public String name() {
        return connector.label((options.deletes() ? "deletions from table " : "table ") + table);
    }

    @Override
    public Object destination() {
        return List.of(connector, table, options.deletes());
    }

    @Override
    public RowType discover() {
        return connector.use(name(), session -> {
            Catalog catalog = session.database().catalog(session);
            TableName found = catalog.require(name(), table);
            List<String> key = catalog.primaryKey(found);
            return ReadPlan.discovered(session.database(), catalog.columns(found))
                    .map(field -> key.contains(field.column())
                            ? field.withNullable(false).with(new Trait.Key())
                            : field);
        });
    }

    @Override
    public Scan plan(ScanRequest request) {
        return connector.use(name(), session -> TableQuery.plan(connector, session, name(), table, request));
    }

    @Override
    public void check(RowType rowType) {
        if (connector instanceof Connector.Url url && url.isTransient()) {
            throw new ValidationException(name()
                    + ": this database would vanish with the load's connection; name a file, or pass a Connection");
        }
        connector.use(name(), session -> new LoadCheck(session, name(), schema(rowType), options).run());
    }

    /** Other connections see the old rows until the load commits, but its own would find the table empty. */
    @Override
    public boolean disturbs(Source source) {
        return options.mode() == LoadOptions.Mode.REPLACE
                && connector instanceof Connector.Borrowed
                && connector.use(name(), session -> SelfRead.of(source, session, table));
    }

    @Override
    public Staging begin(RowType rowType) {
        return new Load(connector, name(), schema(rowType), options);
    }

    Connector connector() {
        return connector;
    }

    String table() {
        return table;
    }

    private Drift drift(Session session, RecordSchema<?> schema) {
        return new Drift(session, name(), schema(schema.rowType()));
    }

    private TableSchema schema(RowType rowType) {
        return new TableSchema(table, options.tableRow(name(), rowType));
    }

    private JdbcTable with(LoadOptions options) {
        return new JdbcTable(connector, table, options);
    }

    @Override
    public String toString() {
        return name();
    }
}
