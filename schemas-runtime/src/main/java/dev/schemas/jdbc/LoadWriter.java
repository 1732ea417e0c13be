package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.Origin;
import dev.schemas.error.StorageException;
import dev.schemas.io.Receipt;
import dev.schemas.io.RefusedRows;
import dev.schemas.io.SinkWriter;
import dev.schemas.type.Trait;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Converts and checks batches on any thread, sends them in order, and compares the rows stored with those sent. */
final class LoadWriter<P> implements SinkWriter<LoadWriter.Prepared<P>> {
    /** A batch that is encoded or, if it has bad rows or its row numbers are not yet known, only converted. */
    record Prepared<P>(
            Batch given,
            Batch converted,
            BatchFaults faults,
            @Nullable P encoded) {}

    private final Session session;
    private final Secrets secrets;
    private final String label;
    private final Target target;
    private final Loader<P> loader;
    private final OptionalLong lastNumber;
    private final boolean sensitive;
    private volatile @Nullable RefusedRows refused;
    private long sent;
    private volatile boolean finished;
    private boolean released;

    LoadWriter(
            Session session, Secrets secrets, String label, Target target, Loader<P> loader, OptionalLong lastNumber) {
        this.session = session;
        this.secrets = secrets;
        this.label = label;
        this.target = target;
        this.loader = loader;
        this.lastNumber = lastNumber;
        this.sensitive =
                target.columns().stream().anyMatch(column -> Leaves.has(column.field(), Trait.Sensitive.class));
    }

    @Override
    public void rejectTo(RefusedRows refused) {
        this.refused = refused;
    }

    @Override
    public Prepared<P> prepare(Batch batch) {
        BatchFaults faults = new BatchFaults(batch.origins());
        List<Vector> columns = new ArrayList<>();
        for (int i = 0; i < batch.columns().size(); i++) {
            columns.add(target.columns().get(i).convert(batch.column(i), faults));
        }
        if (refused == null) {
            faults.sendTo(Rejects.THROW);
        }
        Batch converted = batch.withColumns(columns);
        return new Prepared<>(
                batch,
                converted,
                faults,
                lastNumber.isPresent() || !faults.isEmpty() ? null : loader.encode(converted));
    }

    /** Sinks that share a borrowed connection take turns at it. */
    @Override
    public void append(Prepared<P> prepared) {
        int size = prepared.converted.size();
        if (size == 0) {
            return;
        }
        Map<Integer, BadRow> bad = new TreeMap<>(prepared.faults.byRow());
        synchronized (session.connection()) {
            try {
                if (session.connection().getAutoCommit()) {
                    throw new StorageException(
                            label + ": the load's transaction was ended by another use of its connection");
                }
                int[] rows = bad.isEmpty()
                        ? Selections.range(0, size)
                        : IntStream.range(0, size)
                                .filter(row -> !bad.containsKey(row))
                                .toArray();
                if (rows.length > 0 && refused != null && loader.takesBack()) {
                    sift(prepared, rows, bad);
                } else if (rows.length > 0) {
                    loader.send(encoded(prepared, rows));
                    sent += rows.length;
                }
            } catch (SQLException e) {
                throw explain(e);
            }
        }
        bad.forEach((row, fault) -> requireNonNull(refused).add(prepared.given, row, fault));
    }

    /** Stores the rows that the database takes, and finds the others by halving. */
    private void sift(Prepared<P> prepared, int[] rows, Map<Integer, BadRow> bad) throws SQLException {
        SQLException failure = attempt(encoded(prepared, rows));
        if (failure == null) {
            sent += rows.length;
        } else if (rows.length == 1) {
            Origin origin = prepared.given.origins().at(rows[0]);
            bad.put(rows[0], new Refusal(origin, origin, failure).row(label, session.database(), secrets, sensitive));
        } else {
            sift(prepared, Arrays.copyOfRange(rows, 0, rows.length / 2), bad);
            sift(prepared, Arrays.copyOfRange(rows, rows.length / 2, rows.length), bad);
        }
    }

    /** Stores all of some rows, or none and returns why. */
    private @Nullable SQLException attempt(P rows) throws SQLException {
        Savepoint start = session.connection().setSavepoint();
        SQLException reason = null;
        try {
            loader.attempt(rows);
        } catch (SQLException failure) {
            reason = Refusal.reasonOf(failure);
            if (!session.database().blamesRow(reason)) {
                throw failure;
            }
            session.connection().rollback(start);
        }
        session.database().release(session.connection(), start);
        return reason;
    }

    private P encoded(Prepared<P> prepared, int[] rows) {
        boolean all = rows.length == prepared.converted.size();
        if (all && prepared.encoded != null) {
            return prepared.encoded;
        }
        Batch picked = all ? prepared.converted : prepared.converted.gather(rows, rows.length);
        picked = picked.withColumns(picked.columns().stream().map(Vector::flat).toList());
        return loader.encode(lastNumber.isPresent() ? numbered(picked) : picked);
    }

    private Batch numbered(Batch batch) {
        long first = lastNumber.orElseThrow() + sent + 1;
        Vector numbers = new LongVector(
                batch.size(), LongStream.range(first, first + batch.size()).toArray(), null);
        BatchFaults faults = new BatchFaults(batch.origins());
        List<Vector> columns = new ArrayList<>(batch.columns());
        columns.add(target.columns().get(columns.size()).convert(numbers, faults));
        faults.sendTo(Rejects.THROW);
        return batch.withColumns(columns);
    }

    @Override
    public Receipt finish() {
        synchronized (session.connection()) {
            try {
                requireAllStored(label, sent, loader.flush());
                finished = true;
                return new Receipt(List.of());
            } catch (SQLException e) {
                throw explain(e);
            }
        }
    }

    static void requireAllStored(String label, long sent, long stored) {
        if (stored != sent) {
            throw new DataException(label + ": " + sent + " rows were sent, but the database stored " + stored
                    + "; look for a trigger or rule that drops rows");
        }
    }

    long sent() {
        return sent;
    }

    boolean isFinished() {
        return finished;
    }

    RuntimeException explain(SQLException failure) {
        if (failure instanceof Refusal refusal) {
            return refusal.explain(label, session.database(), secrets, sensitive);
        }
        return sensitive && Refusal.mayBeARows(failure)
                ? new StorageException(label + ": " + Refusal.withheld(failure))
                : secrets.failure(label, failure);
    }

    /** The transaction releases the loader when it commits or aborts. */
    @Override
    public void close() {}

    void release() throws SQLException {
        if (!released) {
            released = true;
            loader.close();
        }
    }
}
