package dev.schemas.jdbc;

import dev.schemas.csv.Csv;
import dev.schemas.ddl.Dialects;
import dev.schemas.ddl.SqlDialect;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The COPY statements that load files into a Vertica table made by the {@code vertica} dialect. To load a flow, use
 * {@link Jdbc#table}, which streams it. Each statement stores all rows or none.
 */
public final class Vertica {
    static final String NULL = "\\N";
    /** With a backslash as the escape, the documentation would leave open whether that spells null or the letter. */
    static final String DELIMITED = "DELIMITER '|' ESCAPE AS '^' NULL AS E'\\\\N' ENFORCELENGTH ABORT ON ERROR";

    private static final SqlDialect DIALECT = (SqlDialect) Dialects.named("vertica");

    private Vertica() {}

    /** Names a file to write in the form that {@link #copyDelimited} and {@link #copyLocalDelimited} load. */
    public static Csv delimitedFile(String location) {
        return Csv.file(location)
                .delimiter('|')
                .noQuotes()
                .escape('^')
                .nullValues(NULL)
                .noHeader();
    }

    /** Returns the statement that loads delimited files from a path or glob that the server sees. */
    public static String copyDelimited(TableSchema table, String path) {
        return delimited(table, "", path);
    }

    /** Does the same for files on the client that runs the statement. */
    public static String copyLocalDelimited(TableSchema table, String path) {
        return delimited(table, "LOCAL ", path);
    }

    /** Returns the statement that loads Parquet files with all the fields, in order, from a path that the server sees. */
    public static String copyParquet(TableSchema table, String path) {
        refuse(table, "Parquet", field -> field.type().isNested());
        return copy(table, Vertica::fromParquet) + DIALECT.text(path) + " PARQUET ABORT ON ERROR";
    }

    private static String delimited(TableSchema table, String where, String path) {
        refuse(
                table,
                "a delimited file",
                field -> field.type().isNested()
                        || field.type() == Scalar.BINARY
                        || field.type() == Scalar.DURATION
                        || (field.has(Trait.Format.class) && !field.type().isTextual()));
        return copy(table, Vertica::column)
                + where
                + DIALECT.text(path)
                + (path.endsWith(".gz") ? " GZIP " : " ")
                + DELIMITED;
    }

    private static String copy(TableSchema table, Function<Field, String> column) {
        DIALECT.requireHolds(table);
        return "COPY " + DIALECT.tableName(table.name()).render(DIALECT::quote)
                + table.rowType().fields().stream().map(column).collect(Collectors.joining(", ", " (", ") FROM "));
    }

    /** Our Parquet files hold these two types as text. */
    private static String fromParquet(Field field) {
        if (field.type() != Scalar.UUID
                && !(field.type() instanceof TimeType time && time.kind() == TimeType.Kind.TIME)) {
            return column(field);
        }
        String text = DIALECT.quote(field.column() + " as text");
        return text + " FILLER VARCHAR(36), " + column(field) + " AS CAST(" + text + " AS " + DIALECT.columnType(field)
                + ")";
    }

    private static String column(Field field) {
        return DIALECT.quote(DIALECT.fold(field.column()));
    }

    private static void refuse(TableSchema table, String form, Predicate<Field> unfit) {
        List<String> fields = table.rowType().fields().stream()
                .filter(unfit)
                .map(Field::label)
                .toList();
        if (!fields.isEmpty()) {
            throw new ValidationException("Vertica would not read these fields as " + form + " holds them: "
                    + Messages.list(fields) + "; load the table with Jdbc.table");
        }
    }
}
