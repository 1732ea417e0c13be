package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.ddl.TableName;
import dev.schemas.error.StorageException;
import dev.schemas.io.Receipt;
import dev.schemas.io.RefusedRows;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.LongVector;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table beside a load's own, with its columns and none of its constraints, which tasks in other processes fill. Each
 * attempt at a task marks its rows and commits them alone; one statement then moves those of the chosen attempts.
 *
 * @param table its name, in SQL
 * @param bareName its name as the database has it, with no schema
 * @param columns those of the flow's fields, then {@link #ATTEMPT} and {@link #PLACE}
 */
record StagingTable(
        Connector connector,
        String label,
        String table,
        String bareName,
        List<SqlColumn> columns,
        List<Field> fields,
        boolean bulk,
        boolean takeOneTask)
        implements TaskWriters {
    private static final String ATTEMPT = "schemas_attempt";

    /** A row's task and its number in that, so that rows go into the load's table in their order. */
    private static final String PLACE = "schemas_place";

    private static final int ROW_BITS = 40;

    /** Creates the table for the first {@code width} columns of a target. The caller commits. */
    static StagingTable create(
            Session session, Connector connector, String label, TableName beside, Target target, int width)
            throws SQLException {
        Database database = session.database();
        Catalog catalog = database.catalog(session);
        TableName name = beside.sibling("schemas_staging_"
                + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits()));
        String table = catalog.sql(name);
        // No integer type has one name in every CAST, but this literal is of the widest.
        session.execute("CREATE TABLE " + table + " AS SELECT "
                + database.quoteAll(target.names().subList(0, width)) + ", "
                + Long.MAX_VALUE + " AS " + database.quote(ATTEMPT) + ", " + Long.MAX_VALUE + " AS "
                + database.quote(PLACE)
                + " FROM " + target.table() + " WHERE 1 = 0");
        List<ColumnWriter> writers = target.columns().subList(0, width);
        List<String> marks = List.of(ATTEMPT, PLACE);
        return new StagingTable(
                connector,
                label,
                table,
                name.table(),
                Stream.concat(
                                writers.stream().map(ColumnWriter::column),
                                marks.stream()
                                        .map(mark -> SqlColumn.unknown(mark, "BIGINT", java.sql.Types.BIGINT)
                                                .as(Scalar.INT64)))
                        .toList(),
                Stream.concat(
                                writers.stream().map(ColumnWriter::field),
                                marks.stream().map(mark -> Field.required(mark, Scalar.INT64)))
                        .toList(),
                target.isBulk(),
                database.hasOneWriter());
    }

    @Override
    public SinkWriter<?> open(int task, TaskContext context) {
        try {
            Session session = connector.open();
            try {
                Database database = session.database();
                Target target =
                        new Target(table, bareName, ColumnWriter.each(database, columns, fields), List.of(), bulk);
                database.prepareLoad(session, target);
                session.begin();
                return new Attempt<>(
                        session,
                        new LoadWriter<>(
                                session,
                                connector.secrets(),
                                label,
                                target,
                                database.loader(session, target),
                                OptionalLong.of((long) task << ROW_BITS)));
            } catch (SQLException | RuntimeException e) {
                session.close();
                throw e;
            }
        } catch (SQLException e) {
            throw connector.secrets().failure(label, e);
        }
    }

    /**
     * Inserts or upserts the rows that the receipts name, in the session's transaction.
     *
     * @param lastNumber the number after which to count the rows in the target's last column, if they are numbered
     */
    void move(Session session, Target target, OptionalLong lastNumber, List<Receipt> receipts) throws SQLException {
        Database database = session.database();
        long stored = session.execute(
                database.insert(target, select(database, target, lastNumber, chosen(session, receipts))));
        if (!target.isUpsert()) {
            LoadWriter.requireAllStored(label, sent(receipts), stored);
        }
    }

    /** Deletes the target's rows that equal one of those that the receipts name, in the session's transaction. */
    void deleteFrom(Session session, Target target, List<Receipt> receipts) throws SQLException {
        String names = session.database().quoteAll(target.names());
        session.execute("DELETE FROM " + target.table() + " WHERE (" + names + ") IN (SELECT " + names
                + chosen(session, receipts) + ")");
    }

    /** Returns the clauses that select the rows which the receipts name, once all of them are found there. */
    private String chosen(Session session, List<Receipt> receipts) throws SQLException {
        String chosen = " FROM " + table + " WHERE " + session.database().quote(ATTEMPT) + " IN ("
                + receipts.stream().map(receipt -> receipt.parts().get(0)).collect(Collectors.joining(", ")) + ")";
        long staged = Long.parseLong(session.values("SELECT COUNT(*)" + chosen).get(0));
        if (staged != sent(receipts)) {
            throw new StorageException(label + ": the tasks staged " + sent(receipts) + " rows, but " + bareName
                    + " has " + staged + " of them; all executors must reach the one database");
        }
        return chosen;
    }

    private static long sent(List<Receipt> receipts) {
        return receipts.stream()
                .mapToLong(receipt -> Long.parseLong(receipt.parts().get(1)))
                .sum();
    }

    /** The inner query renames the columns, which the clause of an upsert could otherwise take for the target's. */
    private String select(Database database, Target target, OptionalLong lastNumber, String chosen) {
        String place = database.quote(PLACE);
        List<String> values = new ArrayList<>(columns.subList(0, columns.size() - 2).stream()
                .map(column -> database.quote(column.name()))
                .toList());
        lastNumber.ifPresent(last -> values.add(last + " + ROW_NUMBER() OVER (ORDER BY " + place + ")"));
        List<String> names =
                IntStream.range(0, values.size()).mapToObj(i -> "schemas_" + i).toList();
        String age = target.isUpsert() && !database.upsertsRowByRow()
                ? "ROW_NUMBER() OVER (PARTITION BY " + database.quoteAll(target.keys()) + " ORDER BY " + place
                        + " DESC)"
                : "1";
        return "SELECT " + String.join(", ", names) + " FROM (SELECT "
                + IntStream.range(0, values.size())
                        .mapToObj(i -> values.get(i) + " AS " + names.get(i))
                        .collect(Collectors.joining(", "))
                + ", " + place + ", " + age + " AS schemas_age" + chosen + ") staged WHERE schemas_age = 1 ORDER BY "
                + place;
    }

    private static final class Attempt<P> implements SinkWriter<LoadWriter.Prepared<P>> {
        private final long id = UUID.randomUUID().getMostSignificantBits() >>> 1;
        private final Session session;
        private final LoadWriter<P> writer;

        Attempt(Session session, LoadWriter<P> writer) {
            this.session = session;
            this.writer = writer;
        }

        @Override
        public void rejectTo(RefusedRows refused) {
            writer.rejectTo(refused);
        }

        @Override
        public LoadWriter.Prepared<P> prepare(Batch batch) {
            return writer.prepare(batch.append(
                    List.of(new ConstantVector(batch.size(), new LongVector(1, new long[] {id}, null)))));
        }

        @Override
        public void append(LoadWriter.Prepared<P> prepared) {
            writer.append(prepared);
        }

        @Override
        public Receipt finish() {
            writer.finish();
            try {
                writer.release();
                session.commit();
            } catch (SQLException e) {
                throw writer.explain(e);
            }
            return new Receipt(List.of(Long.toString(id), Long.toString(writer.sent())));
        }

        @Override
        public void close() {
            try (session) {
                writer.release();
            } catch (SQLException e) {
                throw writer.explain(e);
            }
        }
    }
}
