package dev.schemas.hive;

import static java.util.Objects.requireNonNull;

import dev.schemas.ddl.TableName;
import dev.schemas.error.Messages;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import dev.schemas.jdbc.HiveLink;
import dev.schemas.jdbc.HiveSession;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One write, which holds a connection, and drops the table that it has created if it fails. */
final class HiveWrite implements Staging {
    private final HiveSession session;
    private @Nullable TableName created;
    private @Nullable Staging load;

    private HiveWrite(HiveSession session) {
        this.session = session;
    }

    static HiveWrite begin(HiveLink link, String label, String table, Options options, RowType row) throws IOException {
        HiveWrite write = new HiveWrite(link.open(label));
        try {
            HiveSession session = write.session;
            if (session.find(table).isEmpty()) {
                session.run(options.create(table, row));
                write.created = session.require(table);
            }
            Load load = loadOf(new Metastore(session, label, session.require(table)), options, row);
            if (write.created != null) {
                load.check();
            }
            write.load = load.begin();
            return write;
        } catch (IOException | RuntimeException e) {
            try (Closeable undo = write::abort) {
                requireNonNull(undo);
                throw e;
            }
        }
    }

    static void checkNew(String label, String table, Options options, RowType row) {
        RowType partitioned = options.partitioned(row);
        Metastore.DIALECT.requireHolds(new TableSchema(table, partitioned));
        checkMode(label, options, partitioned.fields().stream().anyMatch(field -> field.has(Trait.Partition.class)));
        if (options.delimiter != null
                && row.fields().stream().anyMatch(field -> field.type().isNested())) {
            throw new ValidationException(
                    label + ": Hive's text does not keep every list, map and struct; leave out delimited(...)");
        }
    }

    static Load loadOf(Metastore table, Options options, RowType row) {
        checkMode(table.label(), options, !table.keys().isEmpty());
        if (options.keys != null && !matchKeys(options.partitioned(row)).equals(matchKeys(table.columns()))) {
            throw new ValidationException(table.label() + ": the table is partitioned by ("
                    + Messages.list(new RowType(table.keys()).columns())
                    + "), not as partitionBy says; Hive cannot change that, so write a new table");
        }
        try {
            return options.staging != null
                    ? new InsertLoad(table, options.mode, options.staging, row)
                    : new FileLoad(table, options, row);
        } catch (OutOfReach reason) {
            throw new ValidationException(
                    table.label() + ": " + reason.getMessage()
                            + "; have Hive insert the rows with stagedAt(folder), a folder that both can use, or name the table's with mountedAt(folder)");
        }
    }

    private static List<String> matchKeys(RowType row) {
        return row.fields().stream()
                .filter(field -> field.has(Trait.Partition.class))
                .map(field -> Names.matchKey(field.column()))
                .toList();
    }

    private static void checkMode(String label, Options options, boolean partitioned) {
        if (options.mode == Options.Mode.REPLACE_PARTITIONS && !partitioned) {
            throw new ValidationException(label + ": replacePartitions() needs a partitioned table; use replace()");
        }
    }

    @Override
    public SinkWriter<?> open(int task, TaskContext context) throws IOException {
        return requireNonNull(load).open(task, context);
    }

    @Override
    public Optional<TaskWriters> share(TaskContext job) throws IOException {
        return requireNonNull(load).share(job);
    }

    @Override
    public void commit(List<Receipt> receipts) throws IOException {
        try {
            requireNonNull(load).commit(receipts);
        } catch (StorageException e) {
            // The files may be committed by now, and then only need their partitions.
            created = null;
            throw e;
        }
        created = null;
        session.close();
    }

    @Override
    public void abort() throws IOException {
        try (session) {
            if (load != null) {
                load.abort();
            }
            if (created != null) {
                session.run("DROP TABLE " + created.render(Metastore.DIALECT::quote));
            }
        }
    }
}
