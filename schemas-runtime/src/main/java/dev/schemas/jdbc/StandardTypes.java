package dev.schemas.jdbc;

import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import java.sql.Types;

/** The types that JDBC's own codes stand for. */
final class StandardTypes {
    private StandardTypes() {}

    static SqlColumn column(SqlColumn column, int precision, int scale) {
        int digits = Math.max(0, Math.min(scale, 9));
        return switch (column.jdbcType()) {
            case Types.BOOLEAN, Types.BIT -> column.as(Scalar.BOOLEAN);
            // SQL Server's, for one, has no sign.
            case Types.TINYINT, Types.SMALLINT -> column.as(Scalar.INT16);
            case Types.INTEGER -> column.as(Scalar.INT32);
            case Types.BIGINT -> column.as(Scalar.INT64);
            case Types.REAL -> column.as(Scalar.FLOAT32);
            case Types.FLOAT, Types.DOUBLE -> column.as(Scalar.FLOAT64);
            case Types.NUMERIC, Types.DECIMAL -> decimal(column, precision, scale);
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR ->
                column.as(Scalar.TEXT).withLength(precision);
            case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB -> column.as(Scalar.TEXT);
            case Types.BINARY -> column.as(Scalar.BINARY, Form.PADDED).withLength(precision);
            case Types.VARBINARY -> column.as(Scalar.BINARY).withLength(precision);
            case Types.LONGVARBINARY, Types.BLOB -> column.as(Scalar.BINARY);
            case Types.DATE -> column.as(Scalar.DATE);
            case Types.TIME -> column.as(TimeType.TIME.withDigits(digits));
            case Types.TIMESTAMP -> column.as(TimeType.DATE_TIME.withDigits(digits));
            case Types.TIMESTAMP_WITH_TIMEZONE -> column.as(TimeType.INSTANT.withDigits(digits));
            default -> column;
        };
    }

    static SqlColumn decimal(SqlColumn column, int precision, int scale) {
        if (precision <= 0 || (scale > DecimalType.MAX_PRECISION && scale <= precision)) {
            return column.as(Scalar.TEXT, Form.ANY_NUMBER);
        }
        return scale < 0 || scale > precision
                ? column
                : column.as(new DecimalType(Math.min(precision, DecimalType.MAX_PRECISION), scale));
    }
}
