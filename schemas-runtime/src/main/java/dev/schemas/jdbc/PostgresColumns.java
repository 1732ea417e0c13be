package dev.schemas.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.text.TextParser;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.VectorBuilder;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGResultSetMetaData;
import org.postgresql.PGStatement;

/** Takes the server's text for the types that are slow to parse, so that it can send the next rows meanwhile. */
final class PostgresColumns {
    private static final Set<String> SAME_IN_BINARY =
            Set.of("bool", "int2", "int4", "int8", "float8", "text", "varchar", "timestamp", "timestamptz");

    private PostgresColumns() {}

    /** Spares the server the spelling of numbers and times, if the driver reads every column alike in that form. */
    static void preferBinary(PreparedStatement statement) throws SQLException {
        ResultSetMetaData columns = statement.getMetaData();
        boolean alike = columns != null && statement.isWrapperFor(PGStatement.class);
        for (int i = 1; alike && i <= columns.getColumnCount(); i++) {
            alike = SAME_IN_BINARY.contains(columns.getColumnTypeName(i));
        }
        if (alike) {
            statement.unwrap(PGStatement.class).setPrepareThreshold(-1);
        }
    }

    /** Returns null for a column that is best left to the driver, as one in the binary form is. */
    static @Nullable LateColumn of(ResultSetMetaData metadata, int index, Type type, CellReader standard)
            throws SQLException {
        if (!(metadata instanceof PGResultSetMetaData server) || server.getFormat(index) != 0) {
            return null;
        }
        if (type == Scalar.FLOAT64 || type instanceof DecimalType) {
            return new LateColumn(CellReaders.BYTES, parser(type)::parse);
        }
        if (type instanceof TimeType time && time.kind() != TimeType.Kind.TIME) {
            return calendar(
                    TimeType.DATE_TIME.withDigits(time.digits()),
                    time.kind() == TimeType.Kind.INSTANT ? "+00" : "",
                    standard);
        }
        return type == Scalar.DATE ? calendar(type, "", standard) : null;
    }

    /** Leaves all that is unusual to the driver: another zone, BC, a year of five digits, and infinity. */
    private static LateColumn calendar(Type type, String suffix, CellReader standard) {
        byte[] end = suffix.getBytes(UTF_8);
        TextPrinter printer = TextPrinter.of(Field.optional("value", type));
        CellReader reader = (rows, index, out) -> {
            byte[] text = rows.getBytes(index);
            int length = text == null ? 0 : text.length - end.length;
            if (text == null) {
                out.appendNull();
            } else if (length >= 10
                    && text[4] == '-'
                    && text[length - 1] <= '9'
                    && Arrays.equals(text, length, text.length, end, 0, end.length)) {
                ((BytesBuilder) out).append(text, 0, length);
            } else {
                VectorBuilder one = VectorBuilder.of(type, 1);
                standard.read(rows, index, one);
                out.appendRange(printer.print(one.build()), 0, 1);
            }
        };
        return new LateColumn(reader, parser(type)::parse);
    }

    private static TextParser parser(Type type) {
        return TextParser.of(Field.optional("value", type));
    }
}
