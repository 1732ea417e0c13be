package dev.schemas.jdbc;

import com.vertica.jdbc.VerticaConnection;
import com.vertica.jdbc.VerticaCopyStream;
import dev.schemas.batch.Batch;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.io.ByteArrayInputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Streams rows into Vertica. Each COPY makes new storage containers, so it takes many batches. */
final class VerticaLoader implements Loader<CopyLoader.Lines> {
    private static final int ROWS_PER_COPY = 2_000_000;

    private final Session session;
    private final String statement;
    private final List<Type> types;
    private final InFlight inFlight = new InFlight();
    private @Nullable VerticaCopyStream copy;
    private long stored;

    VerticaLoader(Session session, Target target) {
        this.session = session;
        this.statement = statement(target);
        this.types = target.columns().stream().map(ColumnWriter::type).toList();
    }

    static String statement(Target target) {
        Database database = new VerticaServer();
        String columns = target.columns().stream()
                .map(writer -> database.quote(writer.column().name())
                        + (writer.type() == Scalar.BINARY ? " FORMAT 'hex'" : ""))
                .collect(Collectors.joining(", "));
        return "COPY " + target.table() + " (" + columns + ") FROM STDIN " + Vertica.DELIMITED + " NO COMMIT";
    }

    @Override
    public CopyLoader.Lines encode(Batch batch) {
        return new CopyLoader.Lines(
                EscapedLines.VERTICA.of(types, batch, VerticaServer::print), batch.origins(), batch.size());
    }

    @Override
    public void send(CopyLoader.Lines lines) throws SQLException {
        VerticaCopyStream stream = copy;
        if (stream == null) {
            stream = new VerticaCopyStream(session.connection().unwrap(VerticaConnection.class), statement);
            stream.start();
        }
        inFlight.add(lines.origins(), lines.size());
        try {
            // A failure ends the COPY.
            copy = null;
            stream.addStream(new ByteArrayInputStream(lines.text()));
            stream.execute();
            copy = stream;
        } catch (SQLException e) {
            throw located(e);
        }
        if (inFlight.rows() >= ROWS_PER_COPY) {
            flush();
        }
    }

    @Override
    public long flush() throws SQLException {
        VerticaCopyStream stream = copy;
        copy = null;
        if (stream != null) {
            try {
                stored += stream.finish();
            } catch (SQLException e) {
                throw located(e);
            }
            inFlight.clear();
        }
        return stored;
    }

    private SQLException located(SQLException failure) {
        return Refusal.mayBeARows(failure) ? inFlight.refusal(-1, failure) : failure;
    }

    /** The driver cannot cancel a COPY. What it stores here is rolled back with the transaction. */
    @Override
    public void close() throws SQLException {
        flush();
    }
}
