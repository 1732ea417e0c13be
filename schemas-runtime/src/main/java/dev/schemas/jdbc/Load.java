package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.StorageException;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.TableSchema;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One load. It touches the database only when its writer is opened, since that tells which job it belongs to. */
final class Load implements Staging {
    private final Connector connector;
    private final String label;
    private final TableSchema schema;
    private final LoadOptions options;
    private @Nullable Transaction transaction;
    private @Nullable LoadWriter<?> writer;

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
                writer = start(transaction);
                transaction.add(writer);
            }
            return writer;
        } catch (SQLException e) {
            throw connector.secrets().failure(label, e);
        }
    }

    private LoadWriter<?> start(Transaction transaction) throws SQLException {
        Session session = transaction.session();
        Database database = session.database();
        LoadCheck check = new LoadCheck(session, label, schema, options);
        Optional<Target> found = check.run();
        if (found.isEmpty()) {
            transaction.create(schema);
            found = check.run();
        }
        Target target = found.orElseThrow(() -> new StorageException(label + ": the new table cannot be found"));
        database.prepareLoad(session, target);
        transaction.begin();
        if (options.mode() == LoadOptions.Mode.REPLACE) {
            session.execute("DELETE FROM " + target.table());
        }
        OptionalLong lastNumber = OptionalLong.empty();
        if (options.rowNumbers() != null) {
            String column = database.quote(target.names().get(target.columns().size() - 1));
            String sql = "SELECT COALESCE(MAX(" + column + "), 0) FROM " + target.table()
                    + database.catalog(session).currentRows();
            lastNumber = OptionalLong.of(new BigDecimal(session.values(sql).get(0)).longValue());
        }
        Loader<?> loader =
                options.deletes() ? InsertLoader.deleting(session, target) : database.loader(session, target);
        return new LoadWriter<>(session, connector.secrets(), label, target, loader, lastNumber);
    }

    @Override
    public void commit(List<Receipt> receipts) {
        try {
            requireNonNull(transaction).commit();
        } catch (SQLException e) {
            throw requireNonNull(writer).explain(e);
        }
    }

    @Override
    public void abort() {
        if (transaction != null) {
            transaction.abort();
        }
    }
}
