package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.error.Misfit;
import dev.schemas.io.Chunk;
import dev.schemas.io.SplitReader;
import dev.schemas.json.JsonValues;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fetches the rows of a result set into columns. That is serial; each chunk is then bound on any thread. */
final class ResultReader implements SplitReader {
    /** The size of a nested value is not known before it is built, so batches that have some are kept short. */
    private static final int ROWS_WITH_NESTED_VALUES = 512;

    private final ReadPlan plan;
    private final Secrets secrets;
    private final ResultSet rows;
    private final Session.Action closer;
    private final List<Field> fields;
    private final List<Field> stored;
    private final CellReader[] readers;
    private final @Nullable LateColumn[] late;

    private final int[] indexes;
    private final int mostRows;
    private long fetched;
    private boolean ended;

    /** {@code pruned} says that the result has only the binding's stored columns, not all of the plan's. */
    ResultReader(
            ReadPlan plan, Database database, Secrets secrets, ResultSet rows, boolean pruned, Session.Action closer)
            throws SQLException {
        this.plan = plan;
        this.secrets = secrets;
        this.rows = rows;
        this.closer = closer;
        List<Integer> wanted = plan.binding().storedColumns();
        fields = plan.fieldsRead();
        stored = wanted.stream().map(plan.stored()::field).toList();
        readers = new CellReader[wanted.size()];
        indexes = new int[wanted.size()];
        late = new LateColumn[wanted.size()];
        for (int i = 0; i < readers.length; i++) {
            SqlColumn column = plan.columns().get(wanted.get(i));
            indexes[i] = 1 + (pruned ? i : wanted.get(i));
            LateColumn later = ReadPlan.isJson(database, column, fields.get(i))
                    ? json(database, column, fields.get(i))
                    : database.late(rows, indexes[i], column, stored.get(i));
            late[i] = later;
            readers[i] = later != null ? later.text() : database.reader(column, stored.get(i));
        }
        boolean nested = stored.stream().anyMatch(field -> field.type().isNested());
        mostRows = nested ? ROWS_WITH_NESTED_VALUES : Batch.TARGET_ROWS;
    }

    private static LateColumn json(Database database, SqlColumn column, Field declared) {
        Field field = database.jsonField(column, declared);
        return new LateColumn(database.jsonReader(column), (text, faults) -> JsonValues.parse(field, text, faults));
    }

    /** Runs a query that streams, and returns its reader, which closes the session. */
    static ResultReader open(
            Connector connector, ReadPlan plan, String sql, List<@Nullable Object> parameters, boolean pruned) {
        try {
            Session session = connector.open();
            try {
                Database database = session.database();
                database.prepareRead(session);

                return new ResultReader(
                        plan,
                        database,
                        connector.secrets(),
                        database.query(session, sql, parameters),
                        pruned,
                        session::close);
            } catch (SQLException | RuntimeException e) {
                try (session) {
                    throw e;
                }
            }
        } catch (SQLException e) {
            throw connector.secrets().failure(plan.label(), e);
        }
    }

    @Override
    public @Nullable Chunk next() {
        if (ended) {
            return null;
        }
        VectorBuilder[] builders = IntStream.range(0, readers.length)
                .mapToObj(i -> VectorBuilder.of(
                        late[i] != null ? Scalar.TEXT : stored.get(i).type(), mostRows))
                .toArray(VectorBuilder[]::new);
        Origins origins = Origins.rows(plan.label(), fetched + 1);
        BatchFaults faults = new BatchFaults(origins);
        int size;
        try {
            size = fill(builders, faults);
        } catch (SQLException e) {
            throw secrets.failure(plan.label(), e);
        }
        fetched += size;
        if (size == 0) {
            return null;
        }
        Batch read = new Batch(
                size, Arrays.stream(builders).map(VectorBuilder::build).toList(), origins);
        return Chunk.of(rejects -> plan.binding().apply(parsed(read, faults), faults, rejects));
    }

    private Batch parsed(Batch read, BatchFaults faults) {
        List<Vector> columns = new ArrayList<>(read.columns());
        for (int i = 0; i < late.length; i++) {
            LateColumn column = late[i];
            if (column != null) {
                Faults inColumn = faults.in(stored.get(i).column(), ColumnWriter.hidingMembers(fields.get(i)));
                columns.set(i, column.parser().apply(read.column(i).asBytes(), inColumn));
            }
        }
        return read.withColumns(columns);
    }

    private int fill(VectorBuilder[] builders, BatchFaults faults) throws SQLException {
        BytesBuilder[] texts =
                Arrays.stream(builders).filter(BytesBuilder.class::isInstance).toArray(BytesBuilder[]::new);
        int size = 0;
        while (size < mostRows && bytes(texts) < Batch.TARGET_BYTES) {
            if (!rows.next()) {
                ended = true;
                break;
            }
            for (int i = 0; i < readers.length; i++) {
                try {
                    readers[i].read(rows, indexes[i], builders[i]);
                } catch (Misfit misfit) {
                    reject(builders[i], size, i, faults, misfit);
                } catch (SQLException | DateTimeException e) {
                    reject(builders[i], size, i, faults, unreadable(e, i));
                }
            }
            size++;
        }
        return size;
    }

    private static long bytes(BytesBuilder[] texts) {
        long bytes = 0;
        for (BytesBuilder text : texts) {
            bytes += text.byteLength();
        }
        return bytes;
    }

    /** A value that the driver cannot convert, such as a zero date, spoils only its row. */
    private Misfit unreadable(Exception failure, int column) throws SQLException {
        if (failure instanceof SQLException sql
                && !String.valueOf(sql.getSQLState()).matches("22...|S1009")) {
            throw sql;
        }
        boolean hidden = Leaves.has(fields.get(column), Trait.Sensitive.class);
        return new Misfit(null, "cannot be read" + (hidden ? "" : ": " + secrets.scrub(failure.getMessage())));
    }

    private void reject(VectorBuilder builder, int row, int column, BatchFaults faults, Misfit misfit) {
        builder.truncate(row);
        builder.appendNull();
        faults.in(stored.get(column).column(), ColumnWriter.hidingMembers(fields.get(column)))
                .report(row, misfit);
    }

    @Override
    public void close() {
        try {
            closer.run();
        } catch (SQLException e) {
            throw secrets.failure(plan.label(), e);
        }
    }
}
