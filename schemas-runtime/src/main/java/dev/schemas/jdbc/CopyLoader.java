package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.type.Type;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Loads PostgreSQL with COPY. Each COPY takes a bounded number of rows, whose origins are kept until it ends. */
final class CopyLoader implements Loader<CopyLoader.Lines> {
    private static final int ROWS_PER_COPY = 250_000;

    record Lines(byte[] text, Origins origins, int size) {}

    private final Session session;
    private final Target target;
    private final List<Type> types;
    private final InFlight inFlight = new InFlight();
    private @Nullable CopyIn copy;
    private long stored;

    CopyLoader(Session session, Target target) {
        this.session = session;
        this.target = target;
        this.types = target.columns().stream().map(ColumnWriter::type).toList();
    }

    @Override
    public Lines encode(Batch batch) {
        return new Lines(EscapedLines.POSTGRESQL.of(types, batch, PostgresText::print), batch.origins(), batch.size());
    }

    @Override
    public void send(Lines lines) throws SQLException {
        if (copy == null) {
            String sql = "COPY " + target.table() + " (" + session.database().quoteAll(target.names()) + ") FROM STDIN";
            copy = session.connection().unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
        }
        inFlight.add(lines.origins, lines.size);
        try {
            copy.writeToCopy(lines.text, 0, lines.text.length);
        } catch (SQLException e) {
            throw located(e);
        }
        // A COPY takes the connection for itself, and the caller may have other uses for theirs.
        if (inFlight.rows() >= ROWS_PER_COPY || session.isBorrowed()) {
            flush();
        }
    }

    @Override
    public long flush() throws SQLException {
        if (copy != null) {
            try {
                stored += copy.endCopy();
            } catch (SQLException e) {
                throw located(e);
            } finally {
                copy = null;
                inFlight.clear();
            }
        }
        return stored;
    }

    @Override
    public boolean takesBack() {
        return true;
    }

    private SQLException located(SQLException failure) {
        ServerErrorMessage report = failure instanceof PSQLException server ? server.getServerErrorMessage() : null;
        if (report == null || !Refusal.mayBeARows(failure)) {
            return failure;
        }
        // The word for "line" is in the server's language.
        Matcher line = Pattern.compile("(?m)^COPY " + Pattern.quote(target.bareName()) + "\\D+(\\d{1,9})")
                .matcher(String.valueOf(report.getWhere()));
        String reason = report.getMessage() + (report.getDetail() == null ? "" : ": " + report.getDetail());
        return inFlight.refusal(
                line.find() ? Long.parseLong(line.group(1)) - 1 : -1,
                new SQLException(reason, failure.getSQLState(), failure));
    }

    @Override
    public void close() throws SQLException {
        if (copy != null && copy.isActive()) {
            copy.cancelCopy();
        }
    }
}
