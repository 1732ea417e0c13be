package dev.schemas.hive;

import dev.schemas.batch.Batch;
import dev.schemas.dataset.Dataset;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.internal.PartitionNames;
import dev.schemas.hive.Options.Mode;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.jdbc.HiveSession;
import dev.schemas.parquet.Parquet;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.vector.BytesVector;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stages rows as Parquet under a temporary table, from which Hive inserts them. */
final class InsertLoad implements Load {
    private final Metastore table;
    private final Mode mode;
    private final TableRows rows;
    private final String name = "schemas_load_" + UUID.randomUUID().toString().replace('-', '_');
    private final String location;
    private final String folder;
    private final Set<Partition> written = ConcurrentHashMap.newKeySet();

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
        AtomicLong count = new AtomicLong();
        return new Staging() {
            @Override
            public SinkWriter<?> open(int task, TaskContext context) throws IOException {
                return rows.into(files.open(task, context), batch -> {
                    count.addAndGet(batch.size());
                    notePartitions(batch);
                });
            }

            @Override
            public void commit(List<Receipt> receipts) throws IOException {
                files.commit(receipts);
                insert(count.get() > 0);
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

    private void notePartitions(Batch batch) {
        List<Field> keys = table.keys();
        int first = rows.type().size() - keys.size();
        List<BytesVector> texts = IntStream.range(first, rows.type().size())
                .mapToObj(i -> TextPrinter.of(rows.type().field(i)).print(batch.column(i)))
                .toList();
        for (int row = 0; row < batch.size() && !keys.isEmpty(); row++) {
            StringJoiner partition = new StringJoiner("/");
            for (int i = 0; i < keys.size(); i++) {
                partition.add(PartitionNames.folder(
                        keys.get(i),
                        texts.get(i).isNull(row) ? null : texts.get(i).string(row)));
            }
            written.add(new Partition(partition.toString()));
        }
    }

    private void insert(boolean hasRows) {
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
