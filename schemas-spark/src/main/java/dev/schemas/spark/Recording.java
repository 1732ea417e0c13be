package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.batch.Rejects;
import dev.schemas.error.BadRow;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Workers;
import dev.schemas.io.Chunk;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that the driver held as objects, and the bad ones among them, in a form that can be sent with a task. */
record Recording(String name, RowType type, List<Take> takes) implements Split {
    /** Spark warns of larger tasks. */
    private static final long MOST_BYTES = 512 << 10;

    /** An encoded batch. */
    record Take(byte[] batch, List<Bad> bad) implements Serializable {}

    /** A bad row, and how many good rows of its batch come before it. */
    record Bad(int ordinal, BadRow row) implements Serializable {}

    /** Reads a split until it has given {@code wanted} rows, as recordings of at most about a size. */
    static List<Split> of(Split split, RowType type, long wanted, long mostBytes, Workers driver) {
        List<Split> recordings = new ArrayList<>();
        List<Take> takes = new ArrayList<>();
        Failures.doAt(split.name(), () -> {
            long rows = 0;
            long bytes = 0;
            try (SplitReader reader = split.open(driver)) {
                for (Chunk chunk = reader.next(); chunk != null; chunk = rows < wanted ? reader.next() : null) {
                    driver.checkAlive();
                    List<Bad> bad = new ArrayList<>();
                    Rejects noting = (ordinal, row) -> bad.add(new Bad(ordinal - bad.size(), Shipping.portable(row)));
                    for (Batch batch = chunk.next(noting); batch != null; batch = chunk.next(noting)) {
                        if (bytes >= Math.min(MOST_BYTES, mostBytes)) {
                            recordings.add(new Recording(split.name(), type, List.copyOf(takes)));
                            takes.clear();
                            bytes = 0;
                        }
                        byte[] encoded = BatchCodec.encode(batch);
                        takes.add(new Take(encoded, List.copyOf(bad)));
                        bad.clear();
                        rows += batch.size();
                        bytes += encoded.length;
                    }
                }
            }
        });
        recordings.add(new Recording(split.name(), type, List.copyOf(takes)));
        return recordings;
    }

    @Override
    public SplitReader open(TaskContext context) {
        Iterator<Take> left = takes.iterator();
        return new SplitReader() {
            @Override
            public @Nullable Chunk next() {
                if (!left.hasNext()) {
                    return null;
                }
                Take take = left.next();
                return Chunk.of(rejects -> {
                    take.bad().forEach(bad -> rejects.add(bad.ordinal(), bad.row()));
                    return BatchCodec.decode(type, take.batch());
                });
            }

            @Override
            public void close() {}
        };
    }
}
