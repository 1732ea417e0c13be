package dev.schemas.hive;

import dev.schemas.dataset.Dataset;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.hive.Options.Mode;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import dev.schemas.jdbc.HiveSession;
import dev.schemas.parquet.Parquet;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Stages rows as Parquet under a temporary table, from which Hive inserts them. */
final class InsertLoad implements Load {
    private final Metastore table;
    private final Mode mode;
    private final TableRows rows;
    private final String name = "schemas_load_" + UUID.randomUUID().toString().replace('-', '_');
    private final String location;
    private final String folder;

    InsertLoad(Metastore table, Mode mode, String staging, RowType given) throws OutOfReach {
        this.table = table;
        this.mode = mode;
        this.rows = new TableRows(
                table,
                given,
                table.description().isText()
                        ? DelimitedFormat.of(table.description().reading(), table.stored())
                        : null,
                Map.of());
        this.location = staging + "/" + name;
        this.folder = Places.reach(location);
    }

    @Override
    public void check() throws IOException {
        dataset().check(flat());
        if (mode == Mode.CREATE && table.keys().isEmpty()) {
            table.requireEmpty(new Partition(""));
        }
    }

    @Override
    public Staging begin() throws IOException {
        Staging files = dataset().begin(flat());

        return new Staging() {
            @Override
            public SinkWriter<?> open(int task, TaskContext context) throws IOException {
                return noting(files::open).open(task, context);
            }

            @Override
            public Optional<TaskWriters> share(TaskContext job) throws IOException {
                return files.share(job).map(InsertLoad.this::noting);
            }

            @Override
            public void commit(List<Receipt> receipts) throws IOException {
                List<Receipt> staged =
                        receipts.stream().map(PartitionNotes::ofFiles).toList();
                files.commit(staged);
                insert(
                        staged.stream().anyMatch(receipt -> !receipt.parts().isEmpty()),
                        receipts.stream().flatMap(PartitionNotes::partitions).collect(Collectors.toSet()));
                abort();
            }

            @Override
            public void abort() throws IOException {
                files.abort();
                new DataFile(folder).storage().folders().orElseThrow().deleteAll(folder);
            }
        };
    }

    private Dataset dataset() {
        return Parquet.file(folder).forHive().asDataset();
    }

    private RowType flat() {
        return rows.type().map(field -> field.without(Trait.Partition.class));
    }

    private TaskWriters noting(TaskWriters files) {
        List<Field> keys = List.copyOf(table.keys());
        RowType type = rows.type();
        return rows.into(files, () -> new PartitionNotes(type, keys));
    }

    private void insert(boolean hasRows, Set<Partition> written) {
        HiveSession session = table.session();
        Map<Partition, Partition> registered = table.registered();
        if (mode == Mode.CREATE) {
            written.stream().map(registered::get).filter(Objects::nonNull).forEach(table::requireEmpty);
        }
        String columns = rows.type().fields().stream()
                .map(field ->
                        Metastore.DIALECT.quote(field.column()) + " " + Metastore.DIALECT.columnType(field.type()))
                .collect(Collectors.joining(", "));
        String keys = table.keys().stream()
                .map(key -> Metastore.DIALECT.quote(key.column()))
                .collect(Collectors.joining(", ", " PARTITION (", ")"));
        session.readFaithfully();
        session.set("hive.exec.dynamic.partition.mode", "nonstrict");
        session.run("CREATE TEMPORARY EXTERNAL TABLE " + name + " (" + columns + ") STORED AS PARQUET LOCATION "
                + Metastore.DIALECT.text(location));
        try {
            if (hasRows && session.run("SELECT 1 FROM " + name + " LIMIT 1").isEmpty()) {
                throw new ValidationException(table.label() + ": Hive finds no files at " + location
                        + "; give stagedAt a folder that the server shares");
            }
            session.run("INSERT " + (mode.replaces() ? "OVERWRITE" : "INTO") + " TABLE " + table.sql()
                    + (table.keys().isEmpty() ? "" : keys) + " SELECT * FROM " + name);
        } finally {
            session.run("DROP TABLE " + name);
        }
        if (mode == Mode.REPLACE) {
            table.drop(registered.keySet().stream()
                    .filter(partition -> !written.contains(partition))
                    .toList());
        }
    }
}
