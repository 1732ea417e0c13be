package dev.schemas.jdbc;

import dev.schemas.type.Layout;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets a statement's parameter to the value at a row, which is not null. */
@FunctionalInterface
interface Parameter {
    void set(PreparedStatement statement, int index, int row) throws SQLException;

    /** Sends values by JDBC 4.2's standard types. */
    static Parameter of(Type type, Vector values) {
        if (type == Scalar.BOOLEAN) {
            LongVector flags = values.asLongs();
            return (statement, index, row) -> statement.setBoolean(index, flags.get(row) != 0);
        }
        if (type.isInteger() || type == Scalar.DURATION) {
            LongVector numbers = values.asLongs();
            return (statement, index, row) -> statement.setLong(index, numbers.get(row));
        }
        if (type.isFloating()) {
            DoubleVector numbers = values.asDoubles();
            return (statement, index, row) -> statement.setDouble(index, numbers.get(row));
        }
        if (type.layout() == Layout.BYTES) {
            BytesVector bytes = values.asBytes();
            return type == Scalar.BINARY
                    ? (statement, index, row) -> statement.setBytes(index, bytes.copy(row))
                    : (statement, index, row) -> statement.setString(index, bytes.string(row));
        }
        return (statement, index, row) -> statement.setObject(index, standard(Values.get(type, values, row)));
    }

    private static @Nullable Object standard(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream().map(Parameter::standard).toArray();
        }
        return value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value;
    }
}
