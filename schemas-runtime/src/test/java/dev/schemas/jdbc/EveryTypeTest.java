package dev.schemas.jdbc;

import static dev.schemas.jdbc.Drive.comparable;
import static dev.schemas.jdbc.Drive.row;
import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.io.Source;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type, at its extremes, alone and nested, under awkward names and in several zones. */
class EveryTypeTest extends OnEachDatabase {
    private static final String AWKWARD = "it's \"x\" `y` \\N\t\\.\r\n{a,b} ?; -- é中😀 ";
    private static final List<String> NAMES = List.of("select", "Unit Price", "a\"b`c'd", "größe中", "x.y?", "{fn a}");

    private record Sample(Type type, List<Object> values) {}

    private static Sample sample(Type type, Object... values) {
        return new Sample(type, Arrays.asList(values));
    }

    private List<Sample> singles() {
        boolean finite = server.isMySql();
        return List.of(
                sample(Scalar.BOOLEAN, true, false),
                sample(Scalar.INT8, Byte.MIN_VALUE, Byte.MAX_VALUE, (byte) 0),
                sample(Scalar.INT16, Short.MIN_VALUE, Short.MAX_VALUE),
                sample(Scalar.INT32, Integer.MIN_VALUE, Integer.MAX_VALUE),
                sample(Scalar.INT64, Long.MIN_VALUE, Long.MAX_VALUE),
                sample(Scalar.FLOAT32, 1.2345678f, -Float.MAX_VALUE, Float.MIN_NORMAL, 0.1f),
                sample(
                        Scalar.FLOAT64,
                        0.1 + 0.2,
                        -Double.MAX_VALUE,
                        Double.MIN_VALUE,
                        finite ? 1 : Double.NEGATIVE_INFINITY,
                        finite || server == Server.SQLITE ? 2 : Double.NaN),
                sample(new DecimalType(15, 2), new BigDecimal("-9999999999999.99"), new BigDecimal("0.10")),
                sample(new DecimalType(18, 0), new BigDecimal("999999999999999999")),
                sample(
                        new DecimalType(38, 9),
                        new BigDecimal("-" + "9".repeat(29) + ".123456789"),
                        new BigDecimal("1E-9")),
                sample(Scalar.TEXT, AWKWARD, "", "NULL", "007", "x".repeat(70_000)),
                sample(Scalar.CHAR, 'é', ' ', '\''),
                sample(new EnumType("Mood", List.of("OK", "it's \\ odd")), "OK", "it's \\ odd"),
                sample(Scalar.BINARY, new byte[] {0, -1, '\\', '\n', '\''}, new byte[0]),
                sample(Scalar.UUID, UUID.fromString("f23e4567-e89b-12d3-a456-426614174000"), new UUID(0, 0)),
                sample(Scalar.URI, URI.create("https://example.org/a?b=c%20d")),
                sample(Scalar.DATE, LocalDate.of(1, 1, 1), LocalDate.of(1582, 10, 10), LocalDate.of(9999, 12, 31)),
                sample(TimeType.TIME, LocalTime.MIDNIGHT, LocalTime.parse("23:59:59.999999")),
                sample(
                        TimeType.DATE_TIME,
                        LocalDateTime.parse("2021-03-28T02:30"),
                        LocalDateTime.parse("0001-01-01T00:00"),
                        LocalDateTime.parse("1582-10-10T01:02:03.5"),
                        LocalDateTime.parse("1969-12-31T23:59:59.999999"),
                        LocalDateTime.parse("9999-12-31T23:59:59.999999")),
                sample(
                        TimeType.INSTANT,
                        Instant.parse("2021-10-31T00:30:00Z"),
                        Instant.parse("2021-10-31T01:30:00Z"),
                        Instant.parse("2021-03-28T02:30:00Z"),
                        Instant.parse("0001-01-01T00:00:00Z"),
                        Instant.parse("9999-12-31T23:59:59.999999Z")),
                sample(TimeType.INSTANT.withDigits(3), Instant.parse("1960-01-01T00:00:00.120Z")),
                sample(Scalar.DURATION, Duration.ofNanos(Long.MIN_VALUE), Duration.ofMinutes(90)),
                sample(Scalar.OFFSET_DATE_TIME, OffsetDateTime.parse("2024-05-01T10:00:00.123456789+05:45")),
                sample(Scalar.YEAR_MONTH, YearMonth.of(2024, 5)),
                sample(Scalar.JSON, "{\"a\":[1.5,\"é\\n\"]}", "\"text\"", "12"));
    }

    private List<Sample> nested() {
        List<Sample> nested = new ArrayList<>();
        for (Sample single : singles()) {
            List<Object> elements = new ArrayList<>(single.values());
            elements.add(null);
            nested.add(sample(new ListType(single.type(), true), elements, List.of()));
        }
        Type line = RowType.of(required("from", Scalar.TEXT), optional("Paid \"At\"", TimeType.INSTANT));
        Map<String, Object> first = new LinkedHashMap<>();
        first.put("from", AWKWARD);
        first.put("Paid \"At\"", Instant.parse("2021-10-31T00:30:00Z"));
        Map<String, Object> second = new LinkedHashMap<>(first);
        second.put("Paid \"At\"", null);
        Map<Object, Object> ordered = new LinkedHashMap<>();
        ordered.put("z", List.of(1, 2));
        ordered.put(AWKWARD, null);
        nested.add(sample(line, first, second));
        nested.add(sample(new ListType(line, false), List.of(first, second)));
        nested.add(sample(new MapType(Scalar.TEXT, new ListType(Scalar.INT32, false), true), ordered, Map.of()));
        nested.add(sample(
                new MapType(Scalar.DATE, Scalar.BINARY, false), Map.of(LocalDate.of(2024, 5, 1), new byte[] {-1})));
        nested.add(sample(new MapType(line, Scalar.INT32, false), Map.of(first, 1)));
        nested.add(sample(RowType.of(optional("empty", RowType.of())), Map.of("empty", Map.of())));
        return nested;
    }

    @ParameterizedTest
    @ValueSource(strings = {"Europe/Berlin", "America/St_Johns", "Pacific/Chatham"})
    void valuesComeBackAsTheyWent(String zone) throws Exception {
        TimeZone original = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        try {
            roundTrip(database.table("singles"), singles());
            roundTrip(database.table("nested"), nested());
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @Test
    void insertsAndABorrowedConnectionStoreTheSameValues() throws Exception {
        roundTrip(Jdbc.table(database.connection, "a \"b\" c").withInserts(), singles());
        roundTrip(Jdbc.table(database.connection, "order").withInserts(), nested());
    }

    @Test
    void nanosecondsAreKeptWhereTheDialectAllowsThem() throws Exception {
        Sample fine = sample(TimeType.DATE_TIME.withDigits(9), LocalDateTime.parse("1960-03-28T02:30:00.123456789"));
        if (server.isMySql() || server == Server.POSTGRESQL) {
            assertThatThrownBy(() -> roundTrip(database.table("fine"), List.of(fine)))
                    .hasMessageContaining("@Precision(value = 6, truncate = true)");
        } else {
            roundTrip(database.table("fine"), List.of(fine));
        }
    }

    /** The database, not the driver, spells the values here, and the literals are written by hand. */
    @Test
    void databaseHoldsWhatWasMeant() throws Exception {
        RowType type = RowType.of(
                required("clock", TimeType.DATE_TIME),
                required("moment", TimeType.INSTANT),
                required("born", Scalar.DATE),
                required("price", new DecimalType(12, 2)),
                required("note", Scalar.TEXT));
        // Both clock times fall in the hour that the tests' zone skips.
        LocalDateTime clock = LocalDateTime.parse("2021-09-26T03:00");
        Drive.write(
                database.table("t"),
                type,
                List.of(row(
                        clock,
                        clock.toInstant(ZoneOffset.UTC),
                        LocalDate.of(1582, 10, 10),
                        new BigDecimal("19.99"),
                        "é😀\\")));
        String utc = server == Server.SQLITE || server.isMySql() ? "" : "+00:00";
        assertThat(database.select("SELECT note FROM t WHERE clock = '2021-09-26 03:00:00' AND born = '1582-10-10'"
                        + " AND price = 19.99 AND moment = '2021-09-26 03:00:00" + utc + "'"))
                .containsExactly("é😀\\");
        Source query = Jdbc.query(
                database.url,
                "SELECT * FROM t WHERE clock = ? AND moment = ? AND born = ? AND price = ?",
                clock,
                clock.toInstant(ZoneOffset.UTC),
                LocalDate.of(1582, 10, 10),
                new BigDecimal("19.99"));
        assertThat(Drive.read(query, type)).hasSize(1);
    }

    @Test
    void defaultsInTheDdlAreTheFieldsDefaults() throws Exception {
        List<Field> fields = new ArrayList<>(List.of(required("id", Scalar.INT32)));
        List<Object> expected = new ArrayList<>(List.of(1));
        for (Sample sample : singles()) {
            Object value = sample.values().get(0);
            String literal = TextPrinter.show(sample.type(), Values.toVector(sample.type(), List.of(value)), 0);
            fields.add(required("c" + fields.size(), sample.type())
                    .with(new Trait.Default(literal))
                    .with(new Trait.Comment(AWKWARD + "*/ \\")));
            expected.add(value);
        }
        fields.add(required("quote", Scalar.TEXT).with(new Trait.Default("it's é😀")));
        fields.add(
                required("bounded", Scalar.TEXT).with(new Trait.Length(0, 99)).with(new Trait.Default(AWKWARD)));
        fields.add(required("tags", new ListType(Scalar.TEXT, false)).with(new Trait.Default("[]")));
        fields.add(required("counts", new MapType(Scalar.TEXT, Scalar.INT32, false))
                .with(new Trait.Default("{}")));
        expected.addAll(List.of("it's é😀", AWKWARD, List.of(), Map.of()));
        RowType type = new RowType(fields);
        database.run(server.dialect().create(new TableSchema("t", type)));
        database.run("INSERT INTO t (id) VALUES (1)");
        assertThat(comparable(Drive.read(database.table("t"), type.map(field -> field.without(Trait.Default.class)))))
                .isEqualTo(comparable(List.of(expected)));
    }

    private static void roundTrip(JdbcTable table, List<Sample> samples) throws IOException {
        List<Field> fields =
                new ArrayList<>(List.of(required("id", Scalar.INT32).with(KEY)));
        for (int i = 0; i < samples.size(); i++) {
            fields.add(optional(
                    i < NAMES.size() ? NAMES.get(i) : "c" + i, samples.get(i).type()));
        }
        List<List<Object>> rows = new ArrayList<>();
        for (int id = 0; id < 6; id++) {
            List<Object> row = new ArrayList<>(List.of(id));
            for (Sample sample : samples) {
                row.add(id < sample.values().size() ? sample.values().get(id) : null);
            }
            rows.add(row);
        }
        RowType type = new RowType(fields);
        Drive.write(table, type, rows);
        List<List<Object>> read = Drive.read(table, type);
        assertThat(read).hasSameSizeAs(rows);
        for (List<Object> row : read) {
            for (int i = 0; i < type.size(); i++) {
                Object written = rows.get((Integer) row.get(0)).get(i);
                assertThat(comparable(row.get(i))).as(type.field(i).toString()).isEqualTo(comparable(written));
            }
        }
    }
}
