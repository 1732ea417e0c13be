package dev.schemas.hive;

import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.io.Source;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values as Hive shows them, on a server and in a JVM that each have an odd zone. */
class ValuesTest extends OnHive {
    static final String AWKWARD = "it's \"x\" `y` \\N\t\\.\r\n{a,b:1} ?; -- ${hiveconf:x} é中😀 \\";
    private static final RowType NOTE = RowType.of(required("id", Scalar.INT32), optional("note", Scalar.TEXT));

    /** A value, and Hive's text for it. */
    private record Sample(Type type, Object value, String shown) {}

    private static Sample sample(Type type, Object value) {
        return new Sample(type, value, value.toString());
    }

    private static final List<Sample> SAMPLES = List.of(
            new Sample(Scalar.BOOLEAN, true, "TRUE"),
            sample(Scalar.INT8, Byte.MIN_VALUE),
            sample(Scalar.INT16, Short.MAX_VALUE),
            sample(Scalar.INT32, Integer.MIN_VALUE),
            sample(Scalar.INT64, Long.MIN_VALUE),
            sample(Scalar.FLOAT32, 1.2345678f),
            sample(Scalar.FLOAT64, 0.1 + 0.2),
            sample(Scalar.FLOAT64, -Double.MAX_VALUE),
            sample(Scalar.FLOAT64, Double.NaN),
            sample(Scalar.FLOAT64, Double.NEGATIVE_INFINITY),
            sample(new DecimalType(5, 2), new BigDecimal("-999.99")),
            sample(new DecimalType(15, 2), new BigDecimal("9999999999999.99")),
            sample(new DecimalType(38, 9), new BigDecimal("-" + "9".repeat(29) + ".123456789")),
            sample(Scalar.TEXT, AWKWARD),
            sample(Scalar.TEXT, ""),
            sample(Scalar.TEXT, "\\N"),
            sample(Scalar.TEXT, " NA "),
            sample(Scalar.CHAR, 'é'),
            sample(new EnumType("Mood", List.of("OK")), "OK"),
            new Sample(Scalar.BINARY, new byte[] {0, -1, '\n'}, "00FF0A"),
            sample(Scalar.UUID, UUID.fromString("f23e4567-e89b-12d3-a456-426614174000")),
            sample(Scalar.URI, URI.create("urn:a?b=c%20d")),
            sample(Scalar.DATE, LocalDate.of(1, 1, 1)),
            sample(Scalar.DATE, LocalDate.of(1582, 10, 10)),
            sample(Scalar.DATE, LocalDate.of(9999, 12, 31)),
            sample(TimeType.TIME, LocalTime.parse("23:59:59.999999")),
            new Sample(TimeType.DATE_TIME, LocalDateTime.parse("2021-03-14T02:30"), "2021-03-14 02:30:00"),
            new Sample(TimeType.DATE_TIME, LocalDateTime.parse("2021-09-26T03:00"), "2021-09-26 03:00:00"),
            new Sample(TimeType.DATE_TIME, LocalDateTime.parse("1500-01-01T00:00:00.5"), "1500-01-01 00:00:00.5"),
            new Sample(
                    TimeType.DATE_TIME.withDigits(9),
                    LocalDateTime.parse("1969-12-31T23:59:59.999999999"),
                    "1969-12-31 23:59:59.999999999"),
            new Sample(TimeType.INSTANT, Instant.parse("9999-12-31T23:59:59.999999Z"), "9999-12-31 23:59:59.999999"),
            new Sample(
                    TimeType.INSTANT.withDigits(3),
                    Instant.parse("1960-01-01T00:00:00.120Z"),
                    "1960-01-01 00:00:00.12"),
            new Sample(Scalar.DURATION, Duration.ofSeconds(-2), "-2000000000"),
            sample(Scalar.OFFSET_DATE_TIME, OffsetDateTime.parse("2024-05-01T10:00:01+05:45")),
            sample(Scalar.YEAR_MONTH, YearMonth.of(2024, 5)),
            sample(Scalar.JSON, "{\"a\":[1.5]}"));

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyTypeIsShownRightByBothOfHivesReaders(boolean text) throws Exception {
        RowType type = new RowType(IntStream.range(0, SAMPLES.size())
                .mapToObj(i -> optional("c" + i, SAMPLES.get(i).type()))
                .toList());
        Object[] values = Arrays.copyOf(SAMPLES.stream().map(Sample::value).toArray(), 2 * SAMPLES.size());

        rows(type, values).write(text ? table("t").delimited(',') : table("t"));

        String sql = IntStream.range(0, SAMPLES.size())
                .mapToObj(
                        i -> SAMPLES.get(i).type() == Scalar.BINARY ? "HEX(c" + i + ")" : "CAST(c" + i + " AS STRING)")
                .collect(Collectors.joining(", ", "SELECT ", " FROM t"));
        List<String> shown = List.of(
                SAMPLES.stream().map(Sample::shown).collect(Collectors.joining("|")),
                String.join("|", Collections.nCopies(SAMPLES.size(), "null")));
        assertThat(select(sql)).isEqualTo(shown);
        assertThat(selectVectorized(sql)).isEqualTo(shown);
        assertHolds(table("t"), type, values);
        assertThat(Flow.read(Hive.query(url, "SELECT * FROM t ORDER BY c1 NULLS FIRST"), type)
                        .toList())
                .containsExactly(
                        rows(type, values).toList().get(1),
                        rows(type, values).toList().get(0));
    }

    @Test
    void nestedValuesKeepTheirNullsAndEmptiness() throws Exception {
        RowType line = RowType.of(
                optional("from", Scalar.TEXT), optional("at", TimeType.INSTANT), optional("id", Scalar.UUID));
        RowType type = RowType.of(
                optional("numbers", new ListType(Scalar.INT32, true)),
                optional("prices", new MapType(Scalar.INT32, new DecimalType(6, 2), true)),
                optional("line", line),
                optional("days", new MapType(Scalar.DATE, new ListType(Scalar.FLOAT64, false), false)));
        Object[] values = {
            Arrays.asList(1, null, 3),
            Map.of(-1, new BigDecimal("1.50")),
            Map.of("from", AWKWARD, "at", Instant.parse("2021-03-14T02:30:00Z"), "id", new UUID(0, 1)),
            Map.of(LocalDate.of(1500, 1, 1), List.of(Double.NaN, 0.5)),
            List.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            null,
            null,
            null,
            null
        };

        rows(type, values).write(table("t"));

        assertThat(select("SELECT numbers, prices, CAST(line.`at` AS STRING) FROM t"))
                .containsExactly("[1,null,3]|{-1:1.5}|2021-03-14 02:30:00", "[]|{}|null", "null|null|null");
        assertHolds(table("t"), type, values);
        String onTez = url + "?hive.fetch.task.conversion=none";
        assertThat(Flow.read(Hive.query(onTez, "SELECT * FROM t"), type).toList())
                .isEqualTo(rows(type, values).toList());
        assertThat(Flow.read(table("t")).toList().get(0).get("numbers")).isEqualTo(Arrays.asList(1, null, 3));
    }

    @Test
    void keywordsAndAwkwardTextInNamesAndCommentsStayText() throws Exception {
        RowType inner = RowType.of(required("from", Scalar.INT32));
        RowType type = RowType.of(
                required("date", Scalar.INT32)
                        .with(new Trait.Key())
                        .with(new Trait.Comment("it's ${hiveconf:x}; \\ ? --")),
                required("user", inner),
                required("timestamp", Scalar.INT32),
                required("A`b'größe?", Scalar.INT32),
                required("select", Scalar.TEXT).with(PARTITION));
        Object[] values = {1, Map.of("from", 2), 3, 4, "x"};

        rows(type, values).write(table("order"));

        assertThat(select("DESCRIBE `order`").get(0)).startsWith("date|int|it's ${hiveconf:x}; \\");
        assertHolds(table("order"), type, values);
    }

    @Test
    void parametersStayValues() throws Exception {
        RowType type = RowType.of(
                required("a", Scalar.TEXT),
                required("b", Scalar.INT64),
                required("c", TimeType.INSTANT),
                required("d", Scalar.FLOAT64),
                required("e", Scalar.TEXT));
        Instant gap = Instant.parse("2021-09-26T03:00:00Z");

        Source query = Hive.query(url, "SELECT ? a, 1 -? b, ? c, ? d, 'why?' e -- or?", AWKWARD, -2, gap, Double.NaN);

        assertThat(Flow.read(query, type).single()).isEqualTo(Row.of(type, AWKWARD, 3L, gap, Double.NaN, "why?"));
    }

    @Test
    void valuesTakeTheTablesOwnScaleAndOrderAndAreNeverCut() throws Exception {
        run("CREATE EXTERNAL TABLE t (extra INT, note VARCHAR(4), price DECIMAL(10,4)) STORED AS PARQUET");
        RowType type = RowType.of(required("price", new DecimalType(6, 2)), required("note", Scalar.TEXT));

        rows(type, new BigDecimal("12.34"), "oak").write(table("t"));

        assertThatThrownBy(() -> rows(type, new BigDecimal("1.00"), "lantern")
                        .write(table("t").append()))
                .hasMessageContaining("has 7 characters");
        assertThatThrownBy(() -> rows(RowType.of(required("price", new DecimalType(9, 5))), new BigDecimal("1.23456"))
                        .write(table("t").append()))
                .hasMessageContaining("would round");
        assertThat(select("SELECT * FROM t")).containsExactly("null|oak|12.3400");
    }

    @Test
    void filesThatHiveWroteInItsOwnZoneAndCalendarReadAsHiveShowsThem() throws Exception {
        run(
                "CREATE EXTERNAL TABLE t (clock TIMESTAMP, day DATE) STORED AS PARQUET",
                "INSERT INTO t VALUES ('2022-01-10 09:00:00', '1500-01-01')");

        assertHolds(
                table("t"),
                RowType.of(required("clock", TimeType.DATE_TIME), required("day", Scalar.DATE)),
                LocalDateTime.parse("2022-01-10T09:00"),
                LocalDate.of(1500, 1, 1));
        assertHolds(table("t"), RowType.of(required("clock", TimeType.INSTANT)), Instant.parse("2022-01-10T09:00:00Z"));
    }

    @Test
    void textTableWithNoEscapesRefusesWhatItWouldSplit() throws Exception {
        run("CREATE EXTERNAL TABLE t (id INT, note STRING) STORED AS TEXTFILE");
        rows(NOTE, 1, "a,\\n\"", 2, "", 3, null).write(table("t"));

        for (String text : List.of("a\nb", "a\u0001b", "\\N")) {
            assertThatThrownBy(() -> rows(NOTE, 4, text).write(table("t").append()))
                    .hasMessageContaining("would not read back the same");
        }
        assertHolds(table("t"), NOTE, 1, "a,\\n\"", 2, "", 3, null);
    }

    @Test
    void textThatHiveWroteIsReadAndATabInATabbedTableIsRefused() throws Exception {
        RowType type = RowType.of(optional("note", Scalar.TEXT));
        rows(type, "", null, "a\nb").write(table("t").delimited('\t'));
        run("INSERT INTO t VALUES ('c\\td\\\\\\r\\n')");

        assertThatThrownBy(() -> rows(type, "a\tb").write(table("t").append()))
                .hasMessageContaining("would not read back the same");
        assertHolds(table("t"), type, "", null, "a\nb", "c\td\\\r\n");
    }
}
