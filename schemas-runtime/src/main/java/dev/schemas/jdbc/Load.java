package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.StorageException;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One load: a transaction on one connection, and the table's creation if it was missing. */
final class Load implements Staging {
    private final Connector connector;
    private final String label;
    private final Session session;
    private @Nullable LoadWriter<?> writer;

    /** The table that this load has created for good, and must drop if it fails. */
    private @Nullable String created;

    private Load(Connector connector, String label, Session session) {
        this.connector = connector;
        this.label = label;
        this.session = session;
    }

    static Load begin(Connector connector, String label, String table, LoadOptions options, RowType rowType) {
        Load load = null;
        try {
            load = new Load(connector, label, connector.open());
            load.start(new LoadCheck(load.session, label, table, options, rowType), options);
            return load;
        } catch (SQLException | RuntimeException e) {
            RuntimeException failure =
                    e instanceof SQLException sql ? connector.secrets().failure(label, sql) : (RuntimeException) e;
            try {
                if (load != null) {
                    load.abort();
                }
            } catch (RuntimeException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            throw failure;
        }
    }

    private void start(LoadCheck check, LoadOptions options) throws SQLException {
        Database database = session.database();
        Optional<Target> found = check.run();
        boolean transactional = database.hasTransactionalDdl();
        if (transactional) {
            session.begin();
        }
        if (found.isEmpty()) {
            for (String statement : database.dialect().create(check.schema())) {
                session.execute(statement);
                created = transactional
                        ? null
                        : database.tableName(check.schema().name()).render(database::quote);
            }
            found = check.run();
        }
        Target target = found.orElseThrow(() -> new StorageException(label + ": the new table cannot be found"));
        database.prepareLoad(session, target);
        if (!transactional) {
            session.begin();
        }
        if (options.mode() == LoadOptions.Mode.REPLACE) {
            session.execute("DELETE FROM " + target.table());
        }
        OptionalLong lastNumber = OptionalLong.empty();
        if (options.rowNumbers() != null) {
            String column = database.quote(target.names().get(target.columns().size() - 1));
            lastNumber = OptionalLong.of(
                    Long.parseLong(session.values("SELECT COALESCE(MAX(" + column + "), 0) FROM " + target.table())
                            .get(0)));
        }
        writer = new LoadWriter<>(
                session, connector.secrets(), label, target, database.loader(session, target), lastNumber);
    }

    @Override
    public SinkWriter<?> open(int task, TaskContext context) {
        return requireNonNull(writer);
    }

    @Override
    public void commit(List<Receipt> receipts) {
        try {
            requireNonNull(writer).release();
            session.commit();
            created = null;
            session.close();
        } catch (SQLException e) {
            throw requireNonNull(writer).explain(e);
        }
    }

    @Override
    public void abort() {
        try (session) {
            if (writer != null) {
                writer.release();
            }
        } catch (SQLException e) {
            // A server rolls back the transaction of a connection that is lost.
            if (!String.valueOf(e.getSQLState()).startsWith("08")) {
                throw connector.secrets().failure(label, e);
            }
        } finally {
            dropCreated();
        }
    }

    /** Takes a new connection, in case the load failed by losing its own. */
    private void dropCreated() {
        String table = created;
        created = null;
        if (table != null) {
            connector.use(label, fresh -> fresh.execute("DROP TABLE " + table));
        }
    }
}
