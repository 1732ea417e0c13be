package dev.schemas.jdbc;

import dev.schemas.batch.Faults;
import dev.schemas.ddl.TableName;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One use of a {@link HiveLink}. No failure holds a password, and closing it undoes each setting. */
public final class HiveSession implements AutoCloseable {
    private final Session session;
    private final Secrets secrets;
    private final String label;

    /** Turns rows into those of a table. Safe on any thread. */
    public static final class Fit implements Serializable {
        private final transient List<ColumnWriter> writers;

        private record Sent(List<SqlColumn> columns, List<Field> fields) implements Serializable {
            private Object readResolve() {
                return new Fit(ColumnWriter.each(new HiveServer(), columns, fields));
            }
        }

        private Fit(List<ColumnWriter> writers) {
            this.writers = writers;
        }

        private Object writeReplace() {
            return new Sent(
                    writers.stream().map(ColumnWriter::column).toList(),
                    writers.stream().map(ColumnWriter::field).toList());
        }

        /** Returns, for each field, its column and the type in which Hive reads it right. An instant is UTC's clock. */
        public RowType rowType() {
            return new RowType(writers.stream()
                    .map(writer -> {
                        Type type = Leaves.map(
                                writer.type(),
                                leaf -> leaf instanceof TimeType time
                                        ? TimeType.DATE_TIME.withDigits(time.digits())
                                        : leaf);
                        Field column = Field.optional(writer.column().name(), type);
                        return Leaves.has(writer.field(), Trait.Sensitive.class)
                                ? column.with(new Trait.Sensitive())
                                : column;
                    })
                    .toList());
        }

        /** Converts the values of one field, and reports each that Hive would cut or change. */
        public Vector convert(int field, Vector values, Faults faults) {
            return writers.get(field).convert(values, faults);
        }
    }

    HiveSession(Session session, Secrets secrets, String label) {
        this.session = session;
        this.secrets = secrets;
        this.label = label;
    }

    /** Runs a statement, and returns its rows as text, if it has any. */
    public List<List<@Nullable String>> run(String sql) {
        return call(on -> HiveServer.run(on, sql));
    }

    /** Returns the value of a setting, or the empty text if it has none. */
    public String get(String key) {
        return call(on -> HiveServer.get(on, key));
    }

    /** Changes a setting until the session closes. */
    public void set(String key, String value) {
        call(on -> {
            HiveServer.set(on, key, value);
            return true;
        });
    }

    /** Makes queries read nested values from Parquet right, until the session closes. */
    public void readFaithfully() {
        call(on -> {
            on.database().prepareRead(on);
            return true;
        });
    }

    /** Finds a table, with its database. */
    public Optional<TableName> find(String table) {
        return call(on -> new HiveCatalog(on).find(table));
    }

    /** Finds a table, or throws a {@link ValidationException} that suggests another. */
    public TableName require(String table) {
        return call(on -> new HiveCatalog(on).require(label, table));
    }

    /** Returns a table's columns, with those of its partitions last and marked. */
    public RowType columns(TableName table) {
        return call(on -> ReadPlan.discovered(on.database(), new HiveCatalog(on).columns(table)));
    }

    /**
     * Matches fields to a table's columns.
     *
     * @throws ValidationException listing each field that has no column, or one that would change its values
     */
    public Fit fit(TableName table, RowType row) {
        TableFit fit = call(on -> TableFit.of(on.database(), label, new HiveCatalog(on).columns(table), row));
        LoadCheck.raise(label, fit.problems());
        return new Fit(fit.writers());
    }

    @Override
    public void close() {
        call(on -> {
            on.close();
            return true;
        });
    }

    private <T> T call(Connector.Work<T> work) {
        try {
            return work.on(session);
        } catch (SQLException e) {
            throw secrets.failure(label, e);
        }
    }
}
