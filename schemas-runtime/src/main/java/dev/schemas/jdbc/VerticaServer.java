package dev.schemas.jdbc;

import dev.schemas.batch.Faults;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** Vertica. Its driver knows no java.time, so dates and times are exchanged as text. */
final class VerticaServer extends Database {
    VerticaServer() {
        super("vertica");
    }

    @Override
    void configure(Session session) throws SQLException {
        session.execute("SET TIME ZONE TO 'UTC'");
    }

    @Override
    SqlColumn column(SqlColumn column, int precision, int scale) {
        return switch (column.typeName().toLowerCase(Locale.ROOT)) {
            case "timestamptz" -> column.as(TimeType.INSTANT.withDigits(Math.min(scale, 6)));
            case "timetz" -> column;
            case "uuid" -> column.as(Scalar.UUID);
            default -> super.column(column, precision, scale);
        };
    }

    @Override
    Optional<String> projection(SqlColumn column, String name) {
        return ClockText.isTime(column.type()) ? Optional.of("CAST(" + name + " AS VARCHAR)") : Optional.empty();
    }

    @Override
    CellReader reader(SqlColumn column, Field stored) {
        return ClockText.isTime(stored.type()) ? CellReaders.parsing(stored) : super.reader(column, stored);
    }

    @Override
    boolean comparesAlike(SqlColumn column) {
        return super.comparesAlike(column) && !ClockText.isTime(column.type());
    }

    @Override
    void checkValues(Type type, Vector values, Faults faults) {
        super.checkValues(type, values, faults);
        for (int row = 0; (type == Scalar.INT64 || type.isTextual()) && row < values.size(); row++) {
            boolean marker = type == Scalar.INT64
                    ? values.asLongs().get(row) == Long.MIN_VALUE
                    : values.asBytes().length(row) == 2
                            && values.asBytes().string(row).equals(Vertica.NULL);
            if (marker && !values.isNull(row)) {
                faults.report(row, TextPrinter.show(type, values, row), "stands for null");
            }
        }
    }

    @Override
    Loader<?> loader(Session session, Target target) throws SQLException {
        if (target.isUpsert() || !target.isBulk() || !Loader.unwraps(session, "com.vertica.jdbc.VerticaConnection")) {
            return super.loader(session, target);
        }
        return new VerticaLoader(session, target);
    }

    @Override
    Parameter parameter(ColumnWriter column, Vector values) {
        return ClockText.isTime(column.type())
                ? Parameter.of(Scalar.TEXT, print(column.type(), values))
                : super.parameter(column, values);
    }

    static BytesVector print(Type type, Vector values) {
        return type == Scalar.BINARY
                ? PostgresText.hex(values.asBytes(), "0x", HexFormat.of())
                : ColumnWriter.print(type, values);
    }
}
