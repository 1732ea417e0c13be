package dev.schemas.jdbc;

import dev.schemas.ddl.Limits;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.io.Serializable;

/**
 * A column of a table or a result.
 *
 * @param typeName the database's name for its type
 * @param jdbcType its code in {@link java.sql.Types}
 * @param type the type that holds the same values
 * @param length the most characters or bytes of a value or, in an array, of an element; or {@link Limits#NONE}
 * @param filled whether the database supplies a value when a row has none
 * @param partition whether Hive partitions the table by it
 */
record SqlColumn(
        String name,
        String typeName,
        int jdbcType,
        Type type,
        Form form,
        int length,
        boolean nullable,
        boolean filled,
        boolean partition)
        implements Serializable {
    /** What {@link #type} does not say. */
    enum Form {
        PLAIN,
        /** Binary values are padded to the length. */
        PADDED,
        /** Numbers of any precision and scale, read as text. */
        ANY_NUMBER,
        /** SQLite's column with no type. */
        ANY_VALUE,
        /** A type that we have no match for, such as an address or the database's own enum, exchanged as text. */
        FOREIGN
    }

    /** Returns a column of which only the driver's names are known. */
    static SqlColumn unknown(String name, String typeName, int jdbcType) {
        return new SqlColumn(name, typeName, jdbcType, Scalar.TEXT, Form.FOREIGN, Limits.NONE, true, false, false);
    }

    SqlColumn as(Type type) {
        return as(type, Form.PLAIN);
    }

    SqlColumn as(Type type, Form form) {
        return new SqlColumn(name, typeName, jdbcType, type, form, Limits.NONE, nullable, filled, partition);
    }

    SqlColumn withLength(int length) {
        return new SqlColumn(
                name, typeName, jdbcType, type, form, length > 0 ? length : Limits.NONE, nullable, filled, partition);
    }

    SqlColumn withRules(boolean nullable, boolean filled) {
        return new SqlColumn(name, typeName, jdbcType, type, form, length, nullable, filled, partition);
    }

    SqlColumn asPartition() {
        return new SqlColumn(name, typeName, jdbcType, type, form, length, nullable, filled, true);
    }

    boolean isText() {
        return type == Scalar.TEXT && form == Form.PLAIN;
    }

    /** Shows the type in a message. */
    String describe() {
        String size = "";
        if (type instanceof DecimalType decimal) {
            size = "(" + decimal.precision() + "," + decimal.scale() + ")";
        } else if (type instanceof TimeType time) {
            size = "(" + time.digits() + ")";
        } else if (length < 1_000_000_000) {
            size = "(" + length + ")";
        }
        return typeName.contains("(") ? typeName : typeName + size;
    }
}
