package dev.schemas.jdbc;

import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Interrupts;
import dev.schemas.io.TaskContext;
import dev.schemas.type.TableSchema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The transaction of a job's loads into one database. They share it so that they commit together, and so that a later
 * one neither waits for the locks of an earlier one nor misses the rows that its foreign keys refer to.
 */
final class Transaction {
    /** The transactions that are open, by the context that all tasks of a job have in common. */
    private static final Map<TaskContext, List<Transaction>> OPEN = new WeakHashMap<>();

    private final Connector connector;
    private final String label;
    private final Session session;
    private final List<LoadWriter<?>> writers = new ArrayList<>();

    /** The tables that were created outside the transaction, and must be dropped if it fails. */
    private final List<String> created = new ArrayList<>();

    private volatile boolean ended;
    private boolean begun;
    private boolean filled;
    private boolean committed;

    private Transaction(Connector connector, String label, Session session) {
        this.connector = connector;
        this.label = label;
        this.session = session;
    }

    /** Returns the job's transaction on this database, if its loads have all finished; else a new one. */
    static Transaction of(TaskContext job, Connector connector, String label) throws SQLException {
        synchronized (OPEN) {
            List<Transaction> open = OPEN.computeIfAbsent(job, none -> new ArrayList<>());
            open.removeIf(transaction -> transaction.ended);
            for (Transaction transaction : open) {
                if (transaction.connector.equals(connector) && transaction.isIdle()) {
                    return transaction;
                }
                // Only a reject sink is open beside a load, and its commit would take a failed load with it.
                if (transaction.connector.equals(connector) && connector instanceof Connector.Borrowed) {
                    throw new ValidationException(
                            label + ": the job's rejects use the same Connection, and must be kept"
                                    + " even if this load is rolled back; send them to a file, or through another connection");
                }
            }
        }
        Transaction transaction = new Transaction(connector, label, connector.open());
        synchronized (OPEN) {
            OPEN.computeIfAbsent(job, none -> new ArrayList<>()).add(transaction);
        }
        return transaction;
    }

    /** Returns a transaction on a session that its caller ends. */
    static Transaction on(Session session, Connector connector, String label) {
        return new Transaction(connector, label, session);
    }

    /** Notes that a load which has no writer here is complete. */
    void noteFilled() {
        filled = true;
    }

    boolean isCommitted() {
        return committed;
    }

    private boolean isIdle() {
        return (filled || !writers.isEmpty()) && writers.stream().allMatch(LoadWriter::isFinished);
    }

    Session session() {
        return session;
    }

    void begin() throws SQLException {
        if (!begun) {
            session.begin();
            begun = true;
        }
    }

    /** Creates a table inside the transaction or, where that would commit it, outside. */
    void create(TableSchema table) throws SQLException {
        Database database = session.database();
        if (database.hasTransactionalDdl()) {
            begin();
            for (String statement : database.dialect().create(table)) {
                session.execute(statement);
            }
        } else if (begun) {
            connector.use(label, other -> createForGood(other, table));
        } else {
            createForGood(session, table);
        }
    }

    private boolean createForGood(Session on, TableSchema table) throws SQLException {
        Database database = on.database();
        List<String> statements = database.dialect().create(table);
        on.execute(statements.get(0));
        created.add(database.tableName(table.name()).render(database::quote));
        for (String statement : statements.subList(1, statements.size())) {
            on.execute(statement);
        }
        return true;
    }

    void add(LoadWriter<?> writer) {
        writers.add(writer);
    }

    void commit() throws SQLException {
        if (committed) {
            return;
        }
        if (ended) {
            throw new StorageException(label + ": the transaction was rolled back, since another load in it failed");
        }
        release();
        // An interrupt would close the file of an embedded H2.
        Interrupts.despite(() -> {
            session.commit();
            committed = true;
            ended = true;
            session.close();
        });
    }

    void abort() {
        if (ended) {
            return;
        }
        ended = true;
        try (session) {
            release();
        } catch (SQLException e) {
            // A server rolls back the transaction of a connection that is lost.
            if (!String.valueOf(e.getSQLState()).startsWith("08")) {
                throw connector.secrets().failure(label, e);
            }
        } finally {
            // On a new connection, in case the load failed by losing its own.
            created.forEach(table -> connector.use(label, fresh -> fresh.execute("DROP TABLE " + table)));
        }
    }

    private void release() throws SQLException {
        for (LoadWriter<?> writer : writers) {
            writer.release();
        }
    }
}
