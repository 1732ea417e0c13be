package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.ddl.TableName;
import dev.schemas.error.StorageException;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One load. It touches the database only when it is opened or shared, since that tells which job it belongs to. */
final class Load implements Staging {
    private final Connector connector;
    private final String label;
    private final TableSchema schema;
    private final LoadOptions options;

    /** What a shared load has created outside its transaction, and drops unless that commits. */
    private final List<String> created = new ArrayList<>();

    private @Nullable Transaction transaction;
    private @Nullable LoadWriter<?> writer;
    private @Nullable Shared shared;

    private record Shared(TaskContext job, StagingTable table) {}

    Load(Connector connector, String label, TableSchema schema, LoadOptions options) {
        this.connector = connector;
        this.label = label;
        this.schema = schema;
        this.options = options;
    }

    /** All tasks get the one writer, since a transaction has one connection. */
    @Override
    public synchronized SinkWriter<?> open(int task, TaskContext context) {
        try {
            if (writer == null) {
                transaction = Transaction.of(context, connector, label);
                Session session = transaction.session();
                Target target = start(transaction);
                OptionalLong lastNumber = lastNumber(session, target);
                Loader<?> loader = options.deletes()
                        ? InsertLoader.deleting(session, target)
                        : session.database().loader(session, target);
                writer = new LoadWriter<>(session, connector.secrets(), label, target, loader, lastNumber);
                transaction.add(writer);
            }
            return writer;
        } catch (SQLException e) {
            throw connector.secrets().failure(label, e);
        }
    }

    /** Other connections see only what is committed, so a missing table is created for good. */
    @Override
    public Optional<TaskWriters> share(TaskContext job) {
        if (connector instanceof Connector.Borrowed) {
            return Optional.empty();
        }
        StagingTable table = connector.use(label, session -> {
            Transaction setUp = Transaction.on(session, connector, label);
            Target target = find(setUp, created::add);
            setUp.begin();
            TableName name = session.database().catalog(session).require(label, schema.name());
            int width = target.columns().size() - (options.rowNumbers() == null ? 0 : 1);
            StagingTable staging = StagingTable.create(session, connector, label, name, target, width);
            session.commit();
            return staging;
        });
        shared = new Shared(job, table);
        return Optional.of(table);
    }

    @Override
    public void gather(List<Receipt> receipts) {
        try {
            transaction = Transaction.of(requireNonNull(shared).job(), connector, label);
            Target target = start(transaction);
            Session session = transaction.session();
            if (options.deletes()) {
                shared.table().deleteFrom(session, target, receipts);
            } else {
                shared.table().move(session, target, lastNumber(session, target), receipts);
            }
            transaction.noteFilled();
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Finds the table, or creates it and tells its name in SQL. */
    private Target find(Transaction transaction, Consumer<String> onCreate) throws SQLException {
        Database database = transaction.session().database();
        LoadCheck check = new LoadCheck(transaction.session(), label, schema, options);
        Optional<Target> found = check.run();
        if (found.isEmpty()) {
            transaction.create(schema);
            onCreate.accept(database.tableName(schema.name()).render(database::quote));
            found = check.run();
        }
        return found.orElseThrow(() -> new StorageException(label + ": the new table cannot be found"));
    }

    private Target start(Transaction transaction) throws SQLException {
        Session session = transaction.session();
        Target target = find(transaction, table -> {});
        session.database().prepareLoad(session, target);
        transaction.begin();
        if (options.mode() == LoadOptions.Mode.REPLACE) {
            session.execute("DELETE FROM " + target.table());
        }
        return target;
    }

    private OptionalLong lastNumber(Session session, Target target) throws SQLException {
        if (options.rowNumbers() == null) {
            return OptionalLong.empty();
        }
        Database database = session.database();
        String column = database.quote(target.names().get(target.columns().size() - 1));
        String sql = "SELECT COALESCE(MAX(" + column + "), 0) FROM " + target.table()
                + database.catalog(session).currentRows();
        return OptionalLong.of(new BigDecimal(session.values(sql).get(0)).longValue());
    }

    @Override
    public void commit(List<Receipt> receipts) {
        try {
            requireNonNull(transaction).commit();
        } catch (SQLException e) {
            throw explain(e);
        }
        try {
            dropOwnTables();
        } catch (StorageException e) {
            throw new StorageException(
                    label + ": the load is committed, so do not repeat it, but its staging table is left: "
                            + e.getMessage(),
                    e);
        }
    }

    /** The statement that moves staged rows cannot tell which of them it refused. */
    private RuntimeException explain(SQLException failure) {
        if (writer != null) {
            return writer.explain(failure);
        }
        if (transaction == null || !Refusal.mayBeARows(failure)) {
            return connector.secrets().failure(label, failure);
        }
        boolean sensitive = schema.rowType().anyField(field -> field.has(Trait.Sensitive.class));
        return Refusal.ofAnyRow(failure, label, transaction.session().database(), connector.secrets(), sensitive);
    }

    @Override
    public void abort() {
        try {
            if (transaction != null) {
                transaction.abort();
            }
        } finally {
            dropOwnTables();
        }
    }

    private void dropOwnTables() {
        List<String> tables = new ArrayList<>(transaction != null && transaction.isCommitted() ? List.of() : created);
        if (shared != null) {
            tables.add(0, shared.table().table());
        }
        shared = null;
        created.clear();
        for (String table : tables) {
            connector.use(label, session -> {
                session.begin();
                session.execute("DROP TABLE IF EXISTS " + table);
                session.commit();
                return true;
            });
        }
    }
}
