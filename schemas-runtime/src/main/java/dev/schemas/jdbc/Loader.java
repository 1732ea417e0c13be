package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import java.sql.SQLException;

/**
 * Sends rows to a table, inside a transaction.
 *
 * @param <P> a batch made ready to send
 */
interface Loader<P> extends AutoCloseable {
    /** Encodes a batch of converted columns, on any thread. */
    P encode(Batch batch);

    /** Sends a batch; throws {@link Refusal} if the database refuses a row. */
    void send(P encoded) throws SQLException;

    /** Sends a batch to its end. After a failure and a rollback to a savepoint, the loader can go on. */
    default void attempt(P encoded) throws SQLException {
        send(encoded);
        flush();
    }

    /** Tells whether a batch can be tried and taken back, at little cost. */
    default boolean takesBack() {
        return false;
    }

    /** Sends what is pending, and returns how many rows the database has stored in all. */
    long flush() throws SQLException;

    @Override
    void close() throws SQLException;

    /** Tells whether a connection is, or wraps, one of a driver that this library's class loader sees too. */
    static boolean unwraps(Session session, String driverClass) throws SQLException {
        try {
            return session.connection().isWrapperFor(Class.forName(driverClass));
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
