package dev.schemas.hive;

import dev.schemas.dataset.Dataset;
import dev.schemas.dataset.DatasetStaging;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.FileFormat;
import dev.schemas.hive.Options.Mode;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes a table's files as a dataset, commits them, and then tells Hive of their partitions. */
final class FileLoad implements Load {
    private final Metastore table;
    private final Mode mode;
    private final TableRows rows;
    private final Dataset dataset;

    FileLoad(Metastore table, Options options, RowType given) throws OutOfReach {
        TableFiles files = new TableFiles(table, options);
        String root = files.root();
        FileFormat format = files.format();
        if (table.description().isBucketed()) {
            throw new OutOfReach("only Hive can fill its buckets");
        }
        this.table = table;
        this.mode = options.mode;
        this.rows = new TableRows(table, given, format instanceof DelimitedFormat text ? text : null, options.copies);
        Dataset folder = Dataset.of(root, format instanceof DelimitedFormat ? "txt" : "parquet", format);
        this.dataset = switch (mode) {
            case CREATE -> folder;
            case APPEND -> folder.append();
            case REPLACE_PARTITIONS -> folder.replacePartitions();
            case REPLACE -> folder.replace();
        };
    }

    @Override
    public void check() throws IOException {
        dataset.check(rows.type());
    }

    @Override
    public Staging begin() throws IOException {
        DatasetStaging files = dataset.begin(rows.type());
        return new Staging() {
            @Override
            public SinkWriter<?> open(int task, TaskContext context) throws IOException {
                return rows.into(files::open).open(task, context);
            }

            @Override
            public Optional<TaskWriters> share(TaskContext job) throws IOException {
                return files.share(job).map(rows::into);
            }

            @Override
            public void commit(List<Receipt> receipts) throws IOException {
                publish(files, receipts);
            }

            @Override
            public void abort() throws IOException {
                files.abort();
            }
        };
    }

    private void publish(DatasetStaging files, List<Receipt> receipts) throws IOException {
        Map<Partition, Partition> registered = table.registered();
        Map<Partition, String> added = new LinkedHashMap<>();
        Map<Partition, String> moved = new LinkedHashMap<>();
        Set<Partition> others = new HashSet<>(registered.keySet());
        Map<String, String> folders = files.folders(receipts);
        folders.forEach((name, folder) -> {
            Partition partition = Partition.inFolder(name);
            Partition known = registered.get(partition);
            others.remove(partition);
            if (known != null && mustMove(known, folder)) {
                moved.put(known, folder);
            } else if (known == null && !name.isEmpty()) {
                if (mode == Mode.APPEND && files.heldFiles(name)) {
                    throw new ValidationException(
                            table.label() + ": the folder " + folder + " has files, but Hive has no such partition, and"
                                    + " append() would bring their rows back; call registerPartitions() first, or say replacePartitions()");
                }
                table.requireAddable(partition);
                added.put(partition, folder);
            }
        });
        files.commit(receipts);
        try {
            table.add(added);
            moved.forEach(table::move);
            table.drop(mode == Mode.REPLACE ? others : List.of());
        } catch (StorageException e) {
            throw new StorageException(
                    e.getMessage() + "; the files are committed, but their partitions are not all registered."
                            + (mode.replaces() ? " Run the write again" : " Call registerPartitions()"),
                    e);
        }
        folders.keySet().stream()
                .findFirst()
                .map(Partition::inFolder)
                .ifPresent(first -> requireSeen(registered.getOrDefault(first, first)));
    }

    private boolean mustMove(Partition known, String folder) {
        Description description = table.describe(known);
        if (!description.isLike(table.description())) {
            throw new ValidationException(
                    table.label() + ": the partition " + known.name() + " has another format or other columns than"
                            + " the table, so Hive would misread new files in it; drop it first, or alter the table with CASCADE");
        }
        boolean elsewhere = !description.location().equals(table.locationOf(folder));
        if (elsewhere && !mode.replaces()) {
            throw new ValidationException(table.label() + ": Hive reads the partition " + known.name() + " from "
                    + description.location() + ", not from " + table.locationOf(folder)
                    + "; say replacePartitions(), or have Hive insert the rows with stagedAt(folder)");
        }
        return elsewhere;
    }

    /** A folder of the same name on another machine would pass every other check. */
    private void requireSeen(Partition partition) {
        if (table.filesSeen(partition) == 0) {
            throw new StorageException(
                    table.label() + ": the files were written to " + dataset.name() + ", but Hive finds none at "
                            + table.description().location() + "; this process and the server must share that folder");
        }
    }
}
