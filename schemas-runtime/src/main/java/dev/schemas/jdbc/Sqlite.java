package dev.schemas.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.LongBuilder;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQLite, in which a column's type is only a hint: any value may be in any column, so each one is looked at. */
final class Sqlite extends Database {
    private static final int EXACT_DIGITS = 15;
    private static final int MOST_PARAMETERS = 30_000;
    private static final Pattern SIZED = Pattern.compile("[^(]*\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\)");

    Sqlite() {
        super("sqlite");
    }

    @Override
    boolean hasTransactionalDdl() {
        return true;
    }

    @Override
    void disableEscapes(Statement statement) {
        // The driver has none.
    }

    @Override
    Catalog catalog(Session session) {
        return new SqliteCatalog(session, this);
    }

    /** Reads a declared type, such as {@code DECIMAL(12,2)}. */
    SqlColumn column(String name, String declared) {
        Matcher sized = SIZED.matcher(declared);
        int precision = sized.matches() ? Integer.parseInt(sized.group(1)) : 0;
        int scale = sized.matches() && sized.group(2) != null ? Integer.parseInt(sized.group(2)) : 0;
        return column(SqlColumn.unknown(name, declared, Types.OTHER), precision, scale);
    }

    /** After the names that we give a meaning, this follows SQLite's rules of affinity. */
    @Override
    SqlColumn column(SqlColumn column, int precision, int scale) {
        String name = column.typeName().toUpperCase(Locale.ROOT).replaceFirst("\\s*\\(.*", "");
        return switch (name) {
            case "" -> column.as(Scalar.TEXT, Form.ANY_VALUE);
            case "BOOLEAN", "BOOL" -> column.as(Scalar.BOOLEAN);
            case "DATE" -> column.as(Scalar.DATE);
            case "TIME" -> column.as(TimeType.TIME);
            case "DATETIME", "TIMESTAMP" -> column.as(TimeType.DATE_TIME);
            case "TIMESTAMPTZ" -> column.as(TimeType.INSTANT);
            case "UUID" -> column.as(Scalar.UUID);
            case "JSON" -> column.as(Scalar.JSON);
            case "DECIMAL_TEXT" -> StandardTypes.decimal(column, precision, scale);
            default -> {
                if (name.contains("INT")) {
                    yield column.as(Scalar.INT64);
                }
                if (name.matches(".*(CHAR|CLOB|TEXT).*")) {
                    yield column.as(Scalar.TEXT).withLength(precision);
                }
                if (name.matches(".*(BLOB|REAL|FLOA|DOUB).*")) {
                    yield column.as(name.contains("BLOB") ? Scalar.BINARY : Scalar.FLOAT64);
                }
                yield StandardTypes.decimal(column, precision, scale);
            }
        };
    }

    /** The type of an expression is known only from its values. */
    @Override
    boolean describesBeforeRunning() {
        return false;
    }

    @Override
    boolean enforcesTypes() {
        return false;
    }

    @Override
    boolean altersColumns() {
        return false;
    }

    @Override
    Object parameter(Object value) {
        return value instanceof BigDecimal decimal && decimal.precision() <= EXACT_DIGITS
                ? decimal.doubleValue()
                : ClockText.parameter(super.parameter(value));
    }

    @Override
    Type readType(SqlColumn column, Field field) {
        Type type = field.type();
        if (type.isInteger() || (type == Scalar.DURATION && !column.isText())) {
            return field.has(Trait.Format.class) && column.isText() ? Scalar.TEXT : Scalar.INT64;
        }
        boolean clock = type instanceof TimeType && !(field.has(Trait.Format.class) && column.isText());
        boolean exact = type instanceof DecimalType decimal
                && decimal.precision() <= EXACT_DIGITS
                && !column.isText()
                && !field.has(Trait.Rounding.class);
        if (clock || exact || type == Scalar.BINARY) {
            return type;
        }
        return type.isFloating() && !column.isText() ? Scalar.FLOAT64 : Scalar.TEXT;
    }

    @Override
    CellReader reader(SqlColumn column, Field stored) {
        Type type = stored.type();
        BiConsumer<VectorBuilder, String> parser = CellReaders.parser(stored);
        return (rows, index, out) -> {
            Object value = rows.getObject(index);
            if (value == null) {
                out.appendNull();
            } else if (type == Scalar.INT64 && (value instanceof Integer || value instanceof Long)) {
                ((LongBuilder) out).append(((Number) value).longValue());
            } else if (type == Scalar.FLOAT64 && value instanceof Double number) {
                ((DoubleBuilder) out).append(number);
            } else if (type == Scalar.BINARY) {
                ((BytesBuilder) out)
                        .append(
                                value instanceof byte[] bytes
                                        ? bytes
                                        : text(value).getBytes(UTF_8));
            } else if (!(type instanceof DecimalType decimal
                    && value instanceof Number number
                    && appendIfExact(decimal, number.doubleValue(), (LongBuilder) out))) {
                parser.accept(out, text(value));
            }
        };
    }

    private static boolean appendIfExact(DecimalType type, double value, LongBuilder out) {
        double factor = (double) Decimals.powerOfTen(type.scale());
        double unscaled = Math.rint(value * factor);
        boolean exact =
                unscaled / factor == value && Math.abs(unscaled) < (double) Decimals.powerOfTen(type.precision());
        if (exact) {
            out.append((long) unscaled);
        }
        return exact;
    }

    /** A double is taken for the decimal of 15 digits that it stands for, if there is one. */
    private static String text(Object value) {
        if (value instanceof byte[]) {
            throw new Misfit(null, "holds a BLOB");
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            BigDecimal rounded = BigDecimal.valueOf(number).round(new MathContext(EXACT_DIGITS));
            return (rounded.doubleValue() == number ? rounded : BigDecimal.valueOf(number))
                    .stripTrailingZeros()
                    .toPlainString();
        }
        return value.toString();
    }

    @Override
    boolean comparesAlike(SqlColumn column) {
        return column.type() == Scalar.INT64;
    }

    @Override
    Type writeType(SqlColumn column, Field field) {
        Type type = field.type();
        if (column.type() instanceof TimeType stored && type instanceof TimeType given) {
            return (stored.kind() == TimeType.Kind.TIME) == (given.kind() == TimeType.Kind.TIME) ? given : stored;
        }
        if (column.form() == Form.ANY_VALUE) {
            return type.isNested() || type instanceof DecimalType ? Scalar.TEXT : type;
        }
        boolean manyDigits = column.form() == Form.ANY_NUMBER
                || (column.type() instanceof DecimalType decimal && decimal.precision() > EXACT_DIGITS);
        if (manyDigits && !isDecimalText(column)) {
            // Such a column holds longs and doubles, whatever it declares.
            return type.isNumeric() && !type.isInteger() ? Scalar.FLOAT64 : Scalar.INT64;
        }
        return column.type();
    }

    private static boolean isDecimalText(SqlColumn column) {
        return column.typeName().toUpperCase(Locale.ROOT).startsWith("DECIMAL_TEXT");
    }

    @Override
    void checkValues(Type type, Vector values, Faults faults) {
        super.checkValues(type, values, faults);
        // SQLite would store null.
        ValueChecks.doubles(type, values, value -> !Double.isNaN(value), faults);
    }

    @Override
    Loader<?> loader(Session session, Target target) throws SQLException {
        return new InsertLoader(session, target, InsertLoader.rowsFor(target, 64, MOST_PARAMETERS));
    }

    /** OR ABORT overrides a table's own ON CONFLICT IGNORE or REPLACE, which would lose rows. */
    @Override
    String insert(Target target, String values) {
        return insertInto(target, values).replaceFirst("INSERT", "INSERT OR ABORT") + onConflict(target);
    }

    @Override
    Parameter parameter(ColumnWriter column, Vector values) {
        if (column.type() instanceof DecimalType decimal && !isDecimalText(column.column())) {
            LongVector unscaled = values.asLongs();
            double divisor = (double) Decimals.powerOfTen(decimal.scale());
            return (statement, index, row) -> statement.setDouble(index, (double) unscaled.get(row) / divisor);
        }
        return column.type() instanceof DecimalType
                ? Parameter.of(Scalar.TEXT, ColumnWriter.print(column.type(), values))
                : ClockText.parameter(column.type(), values);
    }

    @Override
    int nullType(SqlColumn column) {
        return Types.NULL;
    }

    /** The driver gives no SQLSTATE. The codes mean too big, a constraint, and a mismatch of types. */
    @Override
    boolean blamesRow(SQLException refusal) {
        return refusal.getErrorCode() >= 18 && refusal.getErrorCode() <= 20;
    }

    @Override
    boolean hasOneWriter() {
        return true;
    }
}
