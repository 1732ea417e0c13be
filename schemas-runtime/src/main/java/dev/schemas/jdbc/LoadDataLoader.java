package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;

/**
 * Loads MariaDB with LOAD DATA LOCAL. That statement cuts bad values and skips duplicates with only a warning, so a
 * batch that gets any warning, or loses a row, is rolled back and sent again as inserts, which fail properly.
 */
final class LoadDataLoader implements Loader<LoadDataLoader.Lines> {
    record Lines(byte[] text, Batch batch) {}

    private final Session session;
    private final InsertLoader inserts;
    private final List<Type> types;
    private final String sql;
    private boolean allowed = true;
    private long stored;

    LoadDataLoader(Session session, Target target, InsertLoader inserts) {
        this.session = session;
        this.inserts = inserts;
        this.types = target.columns().stream()
                .map(column -> column.type() instanceof TimeType time && time.kind() == TimeType.Kind.INSTANT
                        ? TimeType.DATE_TIME.withDigits(time.digits())
                        : column.type())
                .toList();
        // The default of the escape character depends on sql_mode.
        this.sql = "LOAD DATA LOCAL INFILE 'rows' INTO TABLE " + target.table()
                + " CHARACTER SET utf8mb4 FIELDS ESCAPED BY X'5C' ("
                + session.database().quoteAll(target.names()) + ")";
    }

    /** Text does not serve for bytes and bits. */
    static boolean serves(Target target) {
        return target.isBulk()
                && !target.isUpsert()
                && target.columns().stream()
                        .noneMatch(writer -> writer.type() == Scalar.BINARY
                                || writer.column().typeName().equals("BIT"));
    }

    @Override
    public Lines encode(Batch batch) {
        return new Lines(TabbedText.lines(types, batch), batch);
    }

    @Override
    public void send(Lines lines) throws SQLException {
        Connection connection = session.connection();
        if (allowed) {
            Savepoint start = connection.setSavepoint();
            boolean clean = load(lines);
            if (!clean) {
                connection.rollback(start);
            }
            connection.releaseSavepoint(start);
            if (clean) {
                stored += lines.batch.size();
                return;
            }
        }
        inserts.send(inserts.encode(lines.batch));
    }

    private boolean load(Lines lines) throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            statement.setEscapeProcessing(false);
            statement
                    .unwrap(org.mariadb.jdbc.Statement.class)
                    .setLocalInfileInputStream(new ByteArrayInputStream(lines.text));
            return statement.executeUpdate(sql) == lines.batch.size() && statement.getWarnings() == null;
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).matches("(08|40|70).*")) {
                throw e;
            }
            // The server or the URL may forbid it. If the fault is a row's, the inserts will say so.
            allowed = false;
            return false;
        }
    }

    @Override
    public long flush() {
        return stored + inserts.flush();
    }

    @Override
    public void close() throws SQLException {
        inserts.close();
    }
}
