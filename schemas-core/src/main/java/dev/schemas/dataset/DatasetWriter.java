package dev.schemas.dataset;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.error.ValidationException;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes one task's rows. The first partitions to fill a batch each get an open file. The rows of the others wait, in
 * memory and then on disk, and are written one partition after the other at the end. So rows in any order give as few
 * files as sorted rows do.
 */
final class DatasetWriter implements SinkWriter<Router.Routed> {
    /** An open file holds some memory that it does not reserve, so each needs this much of the budget. */
    private static final long BUDGET_PER_FILE = 16 << 20;

    private final Target target;
    private final Contents before;
    private final RowType type;
    private final MemoryBudget memory;
    private final Router router;
    private final PartFiles files;
    private final Overflow overflow;
    private final Map<String, Partition> partitions = new LinkedHashMap<>();
    private final long pendingLimit;
    private long freeFiles;
    private long pendingBytes;
    private long reserved;

    private static final class Partition {
        final String name;
        final List<Overflow.Extent> waiting = new ArrayList<>();

        @Nullable
        PendingRows pending;

        boolean hasFile;
        long rows;

        Partition(String name) {
            this.name = name;
        }
    }

    DatasetWriter(Target target, Partitioning partitioning, Contents before, String staging, TaskContext context) {
        this.target = target;
        this.before = before;
        type = partitioning.stored();
        memory = context.memory();
        router = new Router(partitioning);
        files = new PartFiles(target, type, staging, context);
        overflow = new Overflow(target.storage(), staging + "-waiting", type);
        // A builder may be twice as large as its rows.
        pendingLimit = Math.min(memory.limit() / 16, 64 << 20);
        freeFiles = Math.max(1, Math.min(target.maxOpenFiles(), memory.limit() / BUDGET_PER_FILE));
    }

    @Override
    public Router.Routed prepare(Batch batch) {
        return router.route(batch);
    }

    @Override
    public void append(Router.Routed routed) throws IOException {
        Batch rows = routed.rows();
        long rowBytes = 1 + rows.bytes() / Math.max(1, rows.size());
        for (int i = 0; i < routed.partitions().size(); i++) {
            Partition partition = partitionOf(routed.partitions().get(i));
            if (routed.partitions().size() == 1) {
                flush(partition);
                send(partition, rows);
            } else {
                gather(partition, rows, routed.starts()[i], routed.starts()[i + 1], rowBytes);
            }
        }
        if (pendingBytes > pendingLimit) {
            for (Partition partition : partitions.values()) {
                flush(partition);
            }
        }
        long held = 2 * pendingBytes + files.heldBytes();
        if (held > reserved && memory.tryReserve(held - reserved)) {
            reserved = held;
        }
    }

    @Override
    public Receipt finish() throws IOException {
        List<Partition> openFirst = new ArrayList<>(partitions.values());
        openFirst.sort(Comparator.comparing((Partition partition) -> !partition.hasFile)
                .thenComparing(partition -> partition.waiting.isEmpty()));
        for (Partition partition : openFirst) {
            if (!partition.hasFile && partition.waiting.isEmpty()) {
                files.writeWhole(partition.name, requireNonNull(take(partition)));
                continue;
            }
            partition.hasFile = true;
            if (!partition.waiting.isEmpty()) {
                recall(partition);
            }
            flush(partition);
            files.end(partition.name);
        }
        return files.finish();
    }

    @Override
    public void close() throws IOException {
        try (overflow) {
            memory.release(reserved);
            reserved = 0;
            files.close();
        }
    }

    private Partition partitionOf(String name) throws IOException {
        Partition partition = partitions.get(name);
        if (partition == null) {
            before.requireWritable(target, name);
            // This also finds a name that the storage cannot spell, which in mid-commit could not even be undone.
            String folder = before.root() + name;
            if (target.storage().exists(folder)) {
                throw new ValidationException(
                        folder + ": a file is where this partition's folder belongs; move it away");
            }
            partition = new Partition(name);
            partitions.put(name, partition);
        }
        return partition;
    }

    private void gather(Partition partition, Batch rows, int from, int to, long rowBytes) throws IOException {
        PendingRows pending = partition.pending == null ? new PendingRows(type) : partition.pending;
        partition.pending = pending;
        pendingBytes += pending.add(rows, from, to, rowBytes);
        if (pending.isFull()) {
            flush(partition);
        }
    }

    /** Sends the rows that waited on disk, in full batches, and then those that still wait in memory. */
    private void recall(Partition partition) throws IOException {
        Batch last = take(partition);
        partition.rows = 0;
        for (Overflow.Extent extent : partition.waiting) {
            Batch rows = overflow.read(extent);
            gather(partition, rows, 0, rows.size(), 1 + extent.length() / rows.size());
        }
        if (last != null) {
            gather(partition, last, 0, last.size(), 1 + last.bytes() / last.size());
        }
    }

    private void flush(Partition partition) throws IOException {
        Batch rows = take(partition);
        if (rows != null) {
            send(partition, rows);
        }
    }

    private @Nullable Batch take(Partition partition) {
        PendingRows pending = partition.pending;
        if (pending == null) {
            return null;
        }
        partition.pending = null;
        pendingBytes -= pending.bytes();
        return pending.build(Origins.rows(before.root() + partition.name, partition.rows + 1));
    }

    private void send(Partition partition, Batch rows) throws IOException {
        if (!partition.hasFile && freeFiles > 0) {
            partition.hasFile = true;
            freeFiles--;
        }
        partition.rows += rows.size();
        if (partition.hasFile) {
            files.write(partition.name, rows);
        } else {
            partition.waiting.add(overflow.write(rows));
        }
    }
}
