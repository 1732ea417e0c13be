package dev.schemas.cli;

import dev.schemas.batch.Batch;
import dev.schemas.io.Receipt;
import dev.schemas.io.Sink;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.util.List;

/** A sink that keeps nothing. */
final class Nowhere implements Sink, Staging, SinkWriter<Boolean> {
    @Override
    public String name() {
        return "nowhere";
    }

    @Override
    public void check(RowType rowType) {}

    @Override
    public Staging begin(RowType rowType) {
        return this;
    }

    @Override
    public SinkWriter<?> open(int task, TaskContext context) {
        return this;
    }

    @Override
    public Boolean prepare(Batch batch) {
        return true;
    }

    @Override
    public void append(Boolean prepared) {}

    @Override
    public Receipt finish() {
        return new Receipt(List.of());
    }

    @Override
    public void close() {}

    @Override
    public void commit(List<Receipt> receipts) {}

    @Override
    public void abort() {}
}
