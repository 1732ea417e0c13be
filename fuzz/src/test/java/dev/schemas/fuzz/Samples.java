package dev.schemas.fuzz;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.io.Sink;
import dev.schemas.text.TextParser;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A few values of every type, from which our own writers make the seeds. */
public final class Samples {
    public record Column(Field field, List<?> values) {}

    public static final List<Column> FLAT = List.of(
            flat("flag", Scalar.BOOLEAN, "true", "false"),
            flat("tiny", Scalar.INT8, "-128", "7"),
            flat("small", Scalar.INT16, "32767", "0"),
            flat("count", Scalar.INT32, "2147483647", "-1234"),
            flat("id", Scalar.INT64, "-9223372036854775808", "1234567"),
            flat("ratio", Scalar.FLOAT32, "1.5", "NaN"),
            flat("real", Scalar.FLOAT64, "-1234.5", "1e300"),
            flat("name", Scalar.TEXT, "a \"b\",\nc", "Zo\u00eb \ud83d\ude00"),
            flat("letter", Scalar.CHAR, "x", "\u00e9"),
            flat("blob", Scalar.BINARY, "AAEC", "/w=="),
            flat("uuid", Scalar.UUID, "123e4567-e89b-12d3-a456-426614174000"),
            flat("link", Scalar.URI, "urn:a:b%20c"),
            flat("day", Scalar.DATE, "2024-02-29", "0001-01-01"),
            flat("span", Scalar.DURATION, "PT1H2M3.5S", "-P2D"),
            flat("zoned", Scalar.OFFSET_DATE_TIME, "2024-05-31T12:30:15.25+05:30"),
            flat("month", Scalar.YEAR_MONTH, "2024-05"),
            flat("tree", Scalar.JSON, "{\"a\":[1,null]}"),
            flat("price", new DecimalType(9, 2), "1234.50", "-0.01"),
            flat("wide", new DecimalType(38, 10), "1234567890123456789012345678.0123456789"),
            flat("clock", TimeType.TIME, "23:59:59.999999", "00:00"),
            flat("local", TimeType.DATE_TIME.withDigits(3), "2024-05-31T12:30:15.250"),
            flat("at", TimeType.INSTANT, "1969-12-31T23:59:59.5Z"),
            flat("nanos", TimeType.INSTANT.withDigits(9), "2261-01-01T00:00:00.000000001Z"),
            flat("size", new EnumType("Size", List.of("SMALL", "LARGE")), "SMALL", "LARGE"));

    public static final List<Column> NESTED = List.of(
            column("tags", new ListType(Scalar.TEXT, true), Arrays.asList("a", null, "b"), List.of()),
            column(
                    "grid",
                    new ListType(new ListType(Scalar.INT32, false), false),
                    List.of(List.of(1, 2), List.of(), List.of(3))),
            column("scores", new MapType(Scalar.TEXT, Scalar.FLOAT64, true), Map.of("k", 1.5), Map.of()),
            column(
                    "lines",
                    new ListType(
                            RowType.of(
                                    Field.required("sku", Scalar.TEXT),
                                    Field.optional("n", new ListType(Scalar.INT64, true))),
                            true),
                    List.of(Map.of("sku", "a", "n", List.of(1L, 2L)), Map.of("sku", "b"))));

    public static final List<Column> ALL =
            Stream.concat(FLAT.stream(), NESTED.stream()).toList();

    private Samples() {}

    /** Cuts columns into tables of a few, since a fuzzer does best with small inputs. */
    public static List<List<Column>> tables(List<Column> columns, int width) {
        List<List<Column>> tables = new ArrayList<>();
        for (int from = 0; from < columns.size(); from += width) {
            tables.add(columns.subList(from, Math.min(columns.size(), from + width)));
        }
        return tables;
    }

    public static RowType rowType(List<Column> table) {
        return new RowType(table.stream().map(Column::field).toList());
    }

    /** Returns rows that go through the values of each column in turn. */
    public static Flow<Row> rows(List<Column> table, int count) {
        RowType type = rowType(table);
        return Flow.of(
                type,
                IntStream.range(0, count)
                        .mapToObj(row -> Row.of(
                                type,
                                table.stream()
                                        .map(column -> column.values.get(row % column.values.size()))
                                        .toArray()))
                        .toList());
    }

    /** Returns the bytes that a sink writes to its file. */
    public static byte[] written(Flow<Row> rows, Sink sink, Path file) throws IOException {
        Job.create().threads(1).write(rows, sink).run();
        return Files.readAllBytes(file);
    }

    private static Column flat(String name, Type type, String... texts) {
        return column(
                name,
                type,
                Arrays.stream(texts)
                        .map(text -> Values.get(type, TextParser.literal(Field.optional(name, type), text), 0))
                        .toArray());
    }

    private static Column column(String name, Type type, Object... values) {
        return new Column(Field.optional(name, type), Arrays.asList(Arrays.copyOf(values, values.length + 1)));
    }
}
