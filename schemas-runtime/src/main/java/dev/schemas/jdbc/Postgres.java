package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Faults;
import dev.schemas.ddl.TableName;
import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PostgreSQL through pgjdbc. */
final class Postgres extends Database {
    private static final int MOST_PARAMETERS = 30_000;

    Postgres() {
        super("postgresql");
    }

    /** The driver gives the session the JVM's zone. */
    @Override
    void configure(Session session) throws SQLException {
        session.execute("SET TIME ZONE 'UTC'");
    }

    @Override
    boolean hasTransactionalDdl() {
        return true;
    }

    @Override
    Catalog catalog(Session session) {
        return new Catalog(session) {
            /** A name with no schema may be anywhere on the search path. */
            @Override
            List<TableName> tablesNear(TableName name) throws SQLException {
                if (name.parts().size() > 1) {
                    return super.tablesNear(name);
                }
                return session
                        .select("SELECT n.nspname, c.relname FROM pg_class c JOIN pg_namespace n ON n.oid ="
                                + " c.relnamespace WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND"
                                + " pg_table_is_visible(c.oid)")
                        .stream()
                        .map(row -> new TableName(List.of(requireNonNull(row.get(0)), requireNonNull(row.get(1)))))
                        .toList();
            }
        };
    }

    @Override
    SqlColumn column(SqlColumn column, int precision, int scale) {
        if (column.jdbcType() != Types.ARRAY) {
            return named(column, column.typeName(), precision, scale);
        }
        SqlColumn element = named(column, column.typeName().substring(1), precision, scale);
        return element.as(new ListType(element.type(), true)).withLength(element.length());
    }

    private static SqlColumn named(SqlColumn column, String typeName, int precision, int scale) {
        return switch (typeName) {
            case "bool" -> column.as(Scalar.BOOLEAN);
            case "int2", "smallserial" -> column.as(Scalar.INT16);
            case "int4", "serial" -> column.as(Scalar.INT32);
            case "int8", "bigserial" -> column.as(Scalar.INT64);
            case "float4" -> column.as(Scalar.FLOAT32);
            case "float8" -> column.as(Scalar.FLOAT64);
            case "numeric" -> StandardTypes.decimal(column, precision, scale);
            case "text", "varchar", "bpchar" -> column.as(Scalar.TEXT).withLength(precision);
            case "bytea" -> column.as(Scalar.BINARY);
            case "uuid" -> column.as(Scalar.UUID);
            case "json", "jsonb" -> column.as(Scalar.JSON);
            case "date" -> column.as(Scalar.DATE);
            case "time" -> column.as(TimeType.TIME.withDigits(scale));
            case "timestamp" -> column.as(TimeType.DATE_TIME.withDigits(scale));
            case "timestamptz" -> column.as(TimeType.INSTANT.withDigits(scale));
            default -> column.as(Scalar.TEXT, Form.FOREIGN);
        };
    }

    /** The driver uses a cursor only inside a transaction. */
    @Override
    void prepareRead(Session session) throws SQLException {
        session.suspendAutoCommit();
    }

    @Override
    CellReader reader(SqlColumn column, Field stored) {
        if (column.isText() && stored.type() == Scalar.TEXT) {
            // The driver insists on UTF-8, and hands over its buffer with no String in between.
            return CellReaders.BYTES;
        }
        return super.reader(column, stored);
    }

    @Override
    @Nullable
    LateColumn late(ResultSet rows, int index, SqlColumn column, Field stored) throws SQLException {
        return seesDriver()
                ? PostgresColumns.of(rows.getMetaData(), index, stored.type(), reader(column, stored))
                : null;
    }

    @Override
    void stream(Statement statement) throws SQLException {
        super.stream(statement);
        if (statement instanceof PreparedStatement prepared && seesDriver()) {
            PostgresColumns.preferBinary(prepared);
        }
    }

    private static boolean seesDriver() {
        return Postgres.class.getResource("/org/postgresql/PGStatement.class") != null;
    }

    @Override
    void checkValues(Type type, Vector values, Faults faults) {
        super.checkValues(type, values, faults);
        ValueChecks.noNul(type, values, faults);
    }

    @Override
    Loader<?> loader(Session session, Target target) throws SQLException {
        if (target.isBulk() && !target.isUpsert() && Loader.unwraps(session, "org.postgresql.PGConnection")) {
            return new CopyLoader(session, target);
        }
        return new InsertLoader(session, target, InsertLoader.rowsFor(target, 256, MOST_PARAMETERS));
    }

    @Override
    String insert(Target target, String values) {
        return insertInto(target, values) + onConflict(target);
    }

    /** Untyped text takes the column's type, whatever that is. */
    @Override
    Parameter parameter(ColumnWriter column, Vector values) {
        BytesVector text = PostgresText.print(column.type(), values);
        return (statement, index, row) -> statement.setObject(index, text.string(row), Types.OTHER);
    }

    @Override
    int nullType(SqlColumn column) {
        return Types.OTHER;
    }
}
