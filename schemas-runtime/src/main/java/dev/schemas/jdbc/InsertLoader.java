package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.error.Origin;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Loads through prepared statements of one row or many. A batch that fails is sent again row by row, to find which. */
final class InsertLoader implements Loader<InsertLoader.Rows> {
    /** Servers bound the size of a statement; MySQL's smallest default is 4 MiB. */
    private static final int STATEMENT_BYTES = 1 << 19;

    record Rows(Batch batch, List<Parameter> parameters) {}

    private final Session session;
    private final Database database;
    private final Target target;
    private final int rowsPerStatement;
    private final boolean savepoints;
    private final boolean deletes;
    private final Map<Integer, PreparedStatement> statements = new HashMap<>();
    private long stored;

    InsertLoader(Session session, Target target, int rowsPerStatement) throws SQLException {
        this(session, target, rowsPerStatement, false);
    }

    private InsertLoader(Session session, Target target, int rowsPerStatement, boolean deletes) throws SQLException {
        this.deletes = deletes;
        this.session = session;
        this.database = session.database();
        this.target = target;
        this.rowsPerStatement = rowsPerStatement;
        this.savepoints =
                database.hasSavepoints() && session.connection().getMetaData().supportsSavepoints();
    }

    /** Returns a loader whose statement deletes the stored rows that equal the one that is sent. */
    static InsertLoader deleting(Session session, Target target) throws SQLException {
        return new InsertLoader(session, target, 1, true);
    }

    /** Returns a power of two, so that few distinct statements serve batches of any size. */
    static int rowsFor(Target target, int mostRows, int mostParameters) {
        return Integer.highestOneBit(
                Math.max(1, Math.min(mostRows, mostParameters / target.columns().size())));
    }

    @Override
    public Rows encode(Batch batch) {
        return new Rows(
                batch,
                IntStream.range(0, target.columns().size())
                        .mapToObj(i -> database.parameter(target.columns().get(i), batch.column(i)))
                        .toList());
    }

    @Override
    public void send(Rows rows) throws SQLException {
        Connection connection = session.connection();
        Savepoint start = savepoints ? connection.setSavepoint() : null;
        try {
            attempt(rows);
        } catch (SQLException failure) {
            if (!Refusal.mayBeARows(failure)) {
                throw failure;
            }
            Origins origins = rows.batch.origins();
            if (start == null) {
                throw new Refusal(origins.at(0), origins.at(rows.batch.size() - 1), failure);
            }
            try {
                connection.rollback(start);
            } catch (SQLException alsoFailed) {
                failure.addSuppressed(alsoFailed);
                throw failure;
            }
            // An upsert of two rows with one key may fail in one statement, and succeed in two.
            stored += sendOneByOne(rows);
        }
        if (start != null) {
            database.release(connection, start);
        }
    }

    @Override
    public void attempt(Rows rows) throws SQLException {
        stored += rowsPerStatement == 1 ? sendAsBatch(rows) : sendInStatements(rows);
    }

    @Override
    public boolean takesBack() {
        return savepoints;
    }

    private long sendAsBatch(Rows rows) throws SQLException {
        PreparedStatement statement = statement(1);
        statement.clearBatch();
        for (int row = 0; row < rows.batch.size(); row++) {
            bind(statement, rows, row, 1);
            statement.addBatch();
        }
        long count = 0;
        for (int updateCount : statement.executeBatch()) {
            count += taken(updateCount, 1);
        }
        return count;
    }

    private long sendInStatements(Rows rows) throws SQLException {
        int size = rows.batch.size();
        long fitting = (long) size * STATEMENT_BYTES / Math.max(1, rows.batch.bytes());
        int most = (int) Math.max(1, Math.min(rowsPerStatement, fitting));
        long count = 0;
        for (int from = 0; from < size; ) {
            int length = Integer.highestOneBit(Math.min(most, size - from));
            count += execute(rows, from, length);
            from += length;
        }
        return count;
    }

    private long sendOneByOne(Rows rows) throws SQLException {
        long count = 0;
        for (int row = 0; row < rows.batch.size(); row++) {
            try {
                count += execute(rows, row, 1);
            } catch (SQLException failure) {
                Origin origin = rows.batch.origins().at(row);
                throw database.blamesRow(failure) ? new Refusal(origin, origin, failure) : failure;
            }
        }
        return count;
    }

    private long execute(Rows rows, int from, int length) throws SQLException {
        PreparedStatement statement = statement(length);
        bind(statement, rows, from, length);
        return taken(statement.executeUpdate(), length);
    }

    /** A row that is sent may delete any number of rows, or none. */
    private long taken(int updateCount, int rows) {
        return deletes ? rows : database.stored(target, updateCount, rows);
    }

    private void bind(PreparedStatement statement, Rows rows, int from, int length) throws SQLException {
        int width = rows.parameters.size();
        for (int column = 0; column < width; column++) {
            Parameter parameter = rows.parameters.get(column);
            boolean[] nulls = rows.batch.column(column).nulls();
            for (int row = from, index = column + 1; row < from + length; row++, index += width) {
                if (nulls != null && nulls[row]) {
                    statement.setNull(
                            index,
                            database.nullType(target.columns().get(column).column()));
                } else {
                    parameter.set(statement, index, row);
                }
            }
        }
    }

    private PreparedStatement statement(int rows) throws SQLException {
        PreparedStatement statement = statements.get(rows);
        if (statement == null) {
            statement = session.connection().prepareStatement(deletes ? delete() : insert(rows));
            statements.put(rows, statement);
        }
        return statement;
    }

    private String insert(int rows) {
        String row = target.columns().stream().map(database::placeholder).collect(Collectors.joining(", ", "(", ")"));
        return database.insert(target, "VALUES " + String.join(", ", Collections.nCopies(rows, row)));
    }

    private String delete() {
        return target.columns().stream()
                .map(writer -> database.quote(writer.column().name()) + " = " + database.placeholder(writer))
                .collect(Collectors.joining(" AND ", "DELETE FROM " + target.table() + " WHERE ", ""));
    }

    @Override
    public long flush() {
        return stored;
    }

    @Override
    public void close() throws SQLException {
        for (PreparedStatement statement : statements.values()) {
            statement.close();
        }
    }
}
