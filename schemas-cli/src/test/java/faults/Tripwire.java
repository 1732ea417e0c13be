package faults;

import dev.schemas.batch.Batch;
import dev.schemas.io.Receipt;
import dev.schemas.io.RefusedRows;
import dev.schemas.io.Sink;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.List;

/** A real sink, before one of whose steps something happens. That is after the job's last look at whether to go on. */
record Tripwire(Sink sink, Moment moment, Fault fault) implements Sink {
    enum Moment {
        BEGIN,
        SECOND_BATCH,
        FINISH,
        COMMIT
    }

    interface Fault {
        void happen() throws Exception;
    }

    private void reach(Moment now) {
        try {
            if (now == moment) {
                fault.happen();
            }
        } catch (Exception e) {
            throw new AssertionError("the fault did not happen", e);
        }
    }

    @Override
    public String name() {
        return sink.name();
    }

    @Override
    public void check(RowType rowType) throws IOException {
        sink.check(rowType);
    }

    @Override
    public Staging begin(RowType rowType) throws IOException {
        reach(Moment.BEGIN);
        Staging staging = sink.begin(rowType);
        return new Staging() {
            @Override
            public SinkWriter<?> open(int task, TaskContext context) throws IOException {
                return wired(staging.open(task, context));
            }

            @Override
            public void commit(List<Receipt> receipts) throws IOException {
                reach(Moment.COMMIT);
                staging.commit(receipts);
            }

            @Override
            public void abort() throws IOException {
                staging.abort();
            }
        };
    }

    private <P> SinkWriter<P> wired(SinkWriter<P> writer) {
        return new SinkWriter<>() {
            private int batches;

            @Override
            public void rejectTo(RefusedRows refused) {
                writer.rejectTo(refused);
            }

            @Override
            public P prepare(Batch batch) {
                return writer.prepare(batch);
            }

            @Override
            public void append(P prepared) throws IOException {
                if (++batches == 2) {
                    reach(Moment.SECOND_BATCH);
                }
                writer.append(prepared);
            }

            @Override
            public Receipt finish() throws IOException {
                reach(Moment.FINISH);
                return writer.finish();
            }

            @Override
            public void close() throws IOException {
                writer.close();
            }
        };
    }
}
