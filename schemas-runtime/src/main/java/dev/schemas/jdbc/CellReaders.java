package dev.schemas.jdbc;

import dev.schemas.error.Misfit;
import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.text.TextParser;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.ListBuilder;
import dev.schemas.vector.LongBuilder;
import dev.schemas.vector.Times;
import dev.schemas.vector.Values;
import dev.schemas.vector.VectorBuilder;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The readers that JDBC 4.2 allows for. None goes through java.sql's dates, and so through the JVM's zone. */
final class CellReaders {
    static final CellReader LONG = (rows, index, out) -> {
        long value = rows.getLong(index);
        if (rows.wasNull()) {
            out.appendNull();
        } else {
            ((LongBuilder) out).append(value);
        }
    };

    static final CellReader BYTES = (rows, index, out) -> {
        byte[] value = rows.getBytes(index);
        if (value == null) {
            out.appendNull();
        } else {
            ((BytesBuilder) out).append(value);
        }
    };

    static final CellReader TEXT = (rows, index, out) -> {
        String value = rows.getString(index);
        if (value == null) {
            out.appendNull();
        } else {
            ((BytesBuilder) out).append(value);
        }
    };

    private static final CellReader DOUBLE = (rows, index, out) -> {
        double value = rows.getDouble(index);
        if (rows.wasNull()) {
            out.appendNull();
        } else {
            ((DoubleBuilder) out).append(value);
        }
    };

    private static final CellReader FLOAT = (rows, index, out) -> {
        float value = rows.getFloat(index);
        if (rows.wasNull()) {
            out.appendNull();
        } else {
            ((DoubleBuilder) out).append(value);
        }
    };

    private static final CellReader BOOLEAN = (rows, index, out) -> {
        if (rows.getBoolean(index)) {
            ((LongBuilder) out).append(1);
        } else if (rows.wasNull()) {
            out.appendNull();
        } else {
            ((LongBuilder) out).append(0);
        }
    };

    private static final Pattern TRAILING_ZEROS = Pattern.compile("\\.0+\\z");

    private CellReaders() {}

    static CellReader of(SqlColumn column, Field stored) {
        Type type = stored.type();
        if (type instanceof ListType list) {
            return array(of(column.as(list.element()), stored.withType(list.element())));
        }
        if (type instanceof DecimalType) {
            return (rows, index, out) -> Values.append(type, out, rows.getBigDecimal(index));
        }
        if (type instanceof TimeType time) {
            return time(time, stored.has(Trait.Truncate.class));
        }
        if (column.form() == Form.ANY_NUMBER) {
            // So that 12.00 can be read as an integer.
            return (rows, index, out) -> {
                String text = rows.getString(index);
                Values.append(
                        type,
                        out,
                        text == null ? null : TRAILING_ZEROS.matcher(text).replaceFirst(""));
            };
        }
        return switch ((Scalar) type) {
            case BOOLEAN -> BOOLEAN;
            case INT8, INT16, INT32, INT64 -> LONG;
            case FLOAT32 -> FLOAT;
            case FLOAT64 -> DOUBLE;
            case BINARY -> BYTES;
            case DATE -> (rows, index, out) -> Values.append(type, out, rows.getObject(index, LocalDate.class));
            default -> TEXT;
        };
    }

    /** Returns the reader that parses a value's text. */
    static CellReader parsing(Field stored) {
        BiConsumer<VectorBuilder, String> parser = parser(stored);
        return (rows, index, out) -> {
            String text = rows.getString(index);
            if (text == null) {
                out.appendNull();
            } else {
                parser.accept(out, text);
            }
        };
    }

    /** Returns what appends a value, given as a database spells it. */
    static BiConsumer<VectorBuilder, String> parser(Field stored) {
        if (stored.type() instanceof TimeType time && time.kind() != TimeType.Kind.TIME) {
            boolean truncate = stored.has(Trait.Truncate.class);
            TextParser clocks = TextParser.of(stored.withType(TimeType.DATE_TIME.withDigits(time.digits())));
            return (out, text) -> {
                if (ClockText.isPlain(text)) {
                    clocks.append(out, text);
                } else {
                    ((LongBuilder) out).append(ClockText.parse(time, text, truncate));
                }
            };
        }
        return stored.type() == Scalar.TEXT
                ? (out, text) -> ((BytesBuilder) out).append(text)
                : TextParser.of(stored)::append;
    }

    private static CellReader time(TimeType type, boolean truncate) {
        return (rows, index, out) -> {
            Object value = switch (type.kind()) {
                case TIME -> rows.getObject(index, LocalTime.class);
                case DATE_TIME -> rows.getObject(index, LocalDateTime.class);
                case INSTANT -> rows.getObject(index, OffsetDateTime.class);
            };
            if (value instanceof OffsetDateTime moment) {
                append(out, value, Times.ticks(type, moment.toEpochSecond(), moment.getNano(), truncate));
            } else if (value instanceof LocalDateTime clock) {
                append(out, value, Times.ticks(type, clock, truncate));
            } else if (value instanceof LocalTime clock) {
                ((LongBuilder) out).append(Times.ticks(type, clock, truncate));
            } else {
                out.appendNull();
            }
        };
    }

    /** Appends a time, unless it is one of the two largest numbers, by which DuckDB means infinity. */
    static void append(VectorBuilder out, @Nullable Object shown, long ticks) {
        if (Math.abs(ticks) == Long.MAX_VALUE) {
            throw new Misfit(shown, "stands for infinity");
        }
        ((LongBuilder) out).append(ticks);
    }

    private static CellReader array(CellReader element) {
        return (rows, index, out) -> {
            Array array = rows.getArray(index);
            if (array == null) {
                out.appendNull();
                return;
            }
            ListBuilder lists = (ListBuilder) out;
            try (ResultSet elements = array.getResultSet()) {
                // PostgreSQL lets any array column hold arrays of arrays.
                if (elements.getMetaData().getColumnType(2) == Types.ARRAY) {
                    throw new Misfit(null, "has more than one dimension");
                }
                while (elements.next()) {
                    element.read(elements, 2, lists.elements());
                }
            }
            lists.endList();
        };
    }
}
