package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.error.DataException;
import dev.schemas.error.StorageException;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.type.Trait;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Converts and checks batches on any thread, sends them in order, and compares the rows stored with those sent. */
final class LoadWriter<P> implements SinkWriter<LoadWriter.Prepared<P>> {
    /** A batch that is encoded or, if its row numbers are not yet known, only converted. */
    record Prepared<P>(Batch converted, @Nullable P encoded) {}

    private final Session session;
    private final Secrets secrets;
    private final String label;
    private final Target target;
    private final Loader<P> loader;
    private final OptionalLong lastNumber;
    private final boolean sensitive;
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
    public Prepared<P> prepare(Batch batch) {
        BatchFaults faults = new BatchFaults(batch.origins());
        List<Vector> columns = new ArrayList<>();
        for (int i = 0; i < batch.columns().size(); i++) {
            columns.add(target.columns().get(i).convert(batch.column(i), faults));
        }
        faults.sendTo(Rejects.THROW);
        Batch converted = batch.withColumns(columns);
        return new Prepared<>(converted, lastNumber.isPresent() ? null : loader.encode(converted));
    }

    /** Sinks that share a borrowed connection take turns at it. */
    @Override
    public void append(Prepared<P> prepared) {
        if (prepared.converted.size() == 0) {
            return;
        }
        synchronized (session.connection()) {
            try {
                if (session.connection().getAutoCommit()) {
                    throw new StorageException(
                            label + ": the load's transaction was ended by another use of its connection");
                }
                loader.send(prepared.encoded != null ? prepared.encoded : loader.encode(numbered(prepared.converted)));
                sent += prepared.converted.size();
            } catch (SQLException e) {
                throw explain(e);
            }
        }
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
                long stored = loader.flush();
                if (stored != sent) {
                    throw new DataException(label + ": " + sent + " rows were sent, but the database stored " + stored
                            + "; look for a trigger or rule that drops rows");
                }
                finished = true;
                return new Receipt(List.of());
            } catch (SQLException e) {
                throw explain(e);
            }
        }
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
