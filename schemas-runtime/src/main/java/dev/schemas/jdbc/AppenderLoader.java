package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Layout;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * Loads DuckDB with its appender. That takes only whole rows of a few types, so rows pass through a temporary table,
 * from which one statement casts them, fills defaults and upserts.
 */
final class AppenderLoader implements Loader<AppenderLoader.Rows> {
    private static final int ROWS_PER_INSERT = 245_760;
    private static final long BYTES_PER_INSERT = 64 << 20;

    @FunctionalInterface
    interface Cell {
        void append(DuckDBAppender out, int row) throws SQLException;
    }

    record Rows(Batch batch, List<Cell> cells) {}

    private final Session session;
    private final DuckDb database;
    private final Target target;
    private final String staging =
            "schemas_load_" + UUID.randomUUID().toString().replace('-', '_');
    private final InFlight inFlight = new InFlight();
    private long bytes;
    private long stored;

    AppenderLoader(Session session, DuckDb database, Target target) {
        this.session = session;
        this.database = database;
        this.target = target;
    }

    @Override
    public Rows encode(Batch batch) {
        return new Rows(
                batch,
                IntStream.range(0, target.columns().size())
                        .mapToObj(i -> cell(target.columns().get(i).type(), batch.column(i)))
                        .toList());
    }

    private static String stagingType(Type type) {
        if (type instanceof DecimalType decimal) {
            return "DECIMAL(" + (type.layout() == Layout.LONG ? 18 : 38) + ", " + decimal.scale() + ")";
        }
        if (type instanceof TimeType time) {
            return switch (time.kind()) {
                case TIME -> "TIME";
                case DATE_TIME -> time.digits() > 6 ? "TIMESTAMP_NS" : "TIMESTAMP";
                case INSTANT -> "TIMESTAMPTZ";
            };
        }
        return switch (type.layout()) {
            case LONG -> type == Scalar.DATE ? "DATE" : "BIGINT";
            case DOUBLE -> "DOUBLE";
            default -> type == Scalar.BINARY ? "BLOB" : "VARCHAR";
        };
    }

    private static Cell cell(Type type, Vector values) {
        if (values instanceof LongVector vector) {
            long[] longs = vector.values();
            return switch (stagingType(type)) {
                case "BIGINT" -> (out, row) -> out.append(longs[row]);
                case "DATE" -> (out, row) -> out.appendEpochDays((int) longs[row]);
                case "TIME" -> (out, row) -> out.appendDayMicros(longs[row]);
                case "TIMESTAMP", "TIMESTAMPTZ" -> (out, row) -> out.appendEpochMicros(longs[row]);
                case "TIMESTAMP_NS" -> (out, row) -> out.appendEpochNanos(longs[row]);
                default -> (out, row) -> out.appendDecimal(longs[row]);
            };
        }
        if (values instanceof DoubleVector doubles) {
            return (out, row) -> out.append(doubles.get(row));
        }
        if (values instanceof WideDecimalVector wide) {
            return (out, row) -> out.appendDecimal(wide.low()[row], wide.high()[row]);
        }
        BytesVector text = type.isNested() ? JsonText.forDuckDb(type, values) : values.asBytes();
        return type == Scalar.BINARY
                ? (out, row) -> out.append(text.copy(row))
                : (out, row) -> out.append(text.string(row));
    }

    @Override
    public void send(Rows rows) throws SQLException {
        if (inFlight.rows() == 0) {
            session.execute("CREATE TEMPORARY TABLE " + staging + " ("
                    + columns(i ->
                            "c" + i + " " + stagingType(target.columns().get(i).type())) + ")");
        }
        // An appender belongs to one thread, and batches arrive on any.
        try (DuckDBAppender out =
                session.connection().unwrap(DuckDBConnection.class).createAppender("temp", "main", staging)) {
            append(rows, out);
            out.flush();
        }
        inFlight.add(rows.batch.origins(), rows.batch.size());
        bytes += rows.batch.bytes();
        if (inFlight.rows() >= ROWS_PER_INSERT || bytes >= BYTES_PER_INSERT) {
            flush();
        }
    }

    private static void append(Rows rows, DuckDBAppender out) throws SQLException {
        Cell[] cells = rows.cells.toArray(Cell[]::new);
        Vector[] columns = rows.batch.columns().toArray(Vector[]::new);
        for (int row = 0; row < rows.batch.size(); row++) {
            out.beginRow();
            for (int i = 0; i < cells.length; i++) {
                if (columns[i].isNull(row)) {
                    out.appendNull();
                } else {
                    cells[i].append(out, row);
                }
            }
            out.endRow();
        }
    }

    @Override
    public long flush() throws SQLException {
        if (inFlight.rows() == 0) {
            return stored;
        }
        String select = "SELECT "
                + columns(
                        i -> database.fromText("c" + i, target.columns().get(i).type()))
                + " FROM " + staging;
        if (target.isUpsert()) {
            // Of two rows with one key in one statement, DuckDB would keep either.
            String keys = target.keys().stream()
                    .map(key -> "c" + target.names().indexOf(key))
                    .collect(Collectors.joining(", "));
            stored += session.execute("DELETE FROM " + staging + " WHERE rowid NOT IN (SELECT MAX(rowid) FROM "
                    + staging + " GROUP BY " + keys + ")");
        }
        try {
            stored += session.execute(database.insert(target, select));
        } catch (SQLException e) {
            boolean aRows = String.valueOf(e.getMessage()).matches("(?s).*(Constraint|Conversion) Error.*");
            throw aRows ? inFlight.refusal(-1, e) : e;
        }
        session.execute("DROP TABLE " + staging);
        inFlight.clear();
        bytes = 0;
        return stored;
    }

    private String columns(IntFunction<String> column) {
        return IntStream.range(0, target.columns().size()).mapToObj(column).collect(Collectors.joining(", "));
    }

    @Override
    public void close() {
        // The rollback drops the temporary table.
    }
}
