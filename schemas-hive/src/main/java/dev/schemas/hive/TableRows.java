package dev.schemas.hive;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.PartitionNames;
import dev.schemas.function.SerializableSupplier;
import dev.schemas.io.Receipt;
import dev.schemas.io.RefusedRows;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.TaskWriters;
import dev.schemas.jdbc.HiveSession;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a flow's rows into a table's: all its columns, in its order and types. Safe on any thread. */
final class TableRows implements Serializable {
    private final HiveSession.Fit fit;
    private final RowType type;
    /** For each column, the field that fills it, or -1. */
    private final int[] fieldOf;

    private final @Nullable DelimitedFormat text;

    TableRows(Metastore table, RowType given, @Nullable DelimitedFormat text, Map<String, String> copies) {
        this.fit = table.session().fit(table.name(), given);
        this.text = text;
        RowType filled = fit.rowType();
        List<Field> columns = new ArrayList<>();
        fieldOf = new int[table.columns().size() + copies.size()];
        for (Field column : table.columns().fields()) {
            int field = filled.columns().indexOf(column.column());
            boolean key = column.has(Trait.Partition.class);
            if (key && field < 0) {
                throw new ValidationException(table.label() + ": the table is partitioned by "
                        + Messages.quote(column.column()) + ", but no field fills it; add one to the flow");
            }
            fieldOf[columns.size()] = field;
            columns.add(
                    field < 0 ? column : key ? filled.field(field).with(new Trait.Partition()) : filled.field(field));
        }
        copies.forEach((copy, original) -> {
            int column = table.columns().columns().indexOf(original);
            fieldOf[columns.size()] = fieldOf[column];
            columns.add(columns.get(column).withName(copy).withColumn(copy));
        });
        type = new RowType(columns);
    }

    RowType type() {
        return type;
    }

    /** Sees all that one writer passes on, on any thread. */
    interface Watcher {
        default void see(Batch converted) {}

        /** Adds what it has seen to the writer's receipt. */
        default Receipt sign(Receipt receipt) {
            return receipt;
        }
    }

    /** Returns writers that convert rows for others, each with a watcher of its own. */
    TaskWriters into(TaskWriters files, SerializableSupplier<Watcher> watchers) {
        return (task, context) -> new Writer<>(files.open(task, context), watchers.get());
    }

    /** Does the same with no watcher. */
    TaskWriters into(TaskWriters files) {
        return into(files, () -> new Watcher() {});
    }

    private Batch convert(Batch batch, BatchFaults faults) {
        List<Vector> columns = new ArrayList<>();
        for (int i = 0; i < fieldOf.length; i++) {
            Field column = type.field(i);
            Vector values = fieldOf[i] < 0
                    ? ConstantVector.nulls(column.type(), batch.size())
                    : fit.convert(fieldOf[i], batch.column(fieldOf[i]), faults);
            if (column.type() == Scalar.TEXT && column.has(Trait.Partition.class)) {
                checkKeys(column, values.asBytes(), faults.in(column));
            } else if (column.type() == Scalar.BOOLEAN && column.has(Trait.Partition.class)) {
                for (int row = 0; row < values.size(); row++) {
                    if (values.isNull(row)) {
                        faults.in(column)
                                .report(row, null, "is null, which Hive would read from a partition's name as true");
                    }
                }
            } else if (column.type() == Scalar.TEXT && text != null) {
                text.check(values.asBytes(), faults.in(column));
            }
            columns.add(values);
        }
        return faults.dropFrom(batch.withColumns(columns), (ordinal, row) -> {});
    }

    private static void checkKeys(Field key, BytesVector values, Faults faults) {
        for (int row = 0; row < values.size(); row++) {
            // Only an empty or a long value can fail to name a folder.
            if (!values.isNull(row)
                    && (values.length(row) == 0 || values.length(row) >= PartitionNames.NULL.length())) {
                try {
                    PartitionNames.folder(key, values.string(row));
                } catch (Misfit misfit) {
                    faults.report(row, misfit);
                }
            }
        }
    }

    private record Prepared<P>(Batch given, BatchFaults faults, P content) {}

    private final class Writer<P> implements SinkWriter<Prepared<P>> {
        private final SinkWriter<P> files;
        private final Watcher watcher;
        private RefusedRows refused = (batch, row, fault) -> {
            throw new DataException(fault);
        };

        Writer(SinkWriter<P> files, Watcher watcher) {
            this.files = files;
            this.watcher = watcher;
        }

        @Override
        public void rejectTo(RefusedRows refused) {
            this.refused = refused;
        }

        @Override
        public Prepared<P> prepare(Batch batch) {
            BatchFaults faults = new BatchFaults(batch.origins());
            Batch converted = convert(batch, faults);
            watcher.see(converted);
            return new Prepared<>(batch, faults, files.prepare(converted));
        }

        @Override
        public void append(Prepared<P> prepared) throws IOException {
            prepared.faults().byRow().forEach((row, fault) -> refused.add(prepared.given(), row, fault));
            files.append(prepared.content());
        }

        @Override
        public Receipt finish() throws IOException {
            return watcher.sign(files.finish());
        }

        @Override
        public void close() throws IOException {
            files.close();
        }
    }
}
