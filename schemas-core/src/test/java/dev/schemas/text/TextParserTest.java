package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextParserTest {
    private static final Map<String, Type> TYPES = Map.of(
            "money",
            new DecimalType(6, 2),
            "wide",
            new DecimalType(38, 4),
            "time",
            TimeType.TIME,
            "clock",
            TimeType.DATE_TIME,
            "instant",
            TimeType.INSTANT,
            "nanos",
            TimeType.INSTANT.withDigits(9),
            "size",
            new EnumType("Size", List.of("SMALL", "EXTRA_LARGE", "NA")));

    private static Field field(String type) {
        return Field.optional("x", TYPES.containsKey(type) ? TYPES.get(type) : Scalar.valueOf(type));
    }

    private static Object read(Field field, TextParser parser, String text) {
        BytesVector column = Values.toVector(Scalar.TEXT, List.of(text)).asBytes();
        return Values.get(field.type(), parser.parse(column, Faults.THROW), 0);
    }

    private static List<Object> readAll(Type type, List<String> texts) {
        BytesVector column = Values.toVector(Scalar.TEXT, texts).asBytes();
        return Values.toList(type, TextParser.of(Field.optional("x", type)).parse(column, Faults.THROW));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT32 | PLAIN | +007 | 7
            INT32 | PLAIN | 3.0 | 3
            INT32 | PLAIN | 1e3 | 1000
            INT8 | PLAIN | -128 | -128
            INT64 | PLAIN | -9223372036854775808 | -9223372036854775808
            INT32 | PLAIN | ' 12 ' | 12
            INT32 | PLAIN | NA | null
            INT32 | UNKNOWN | 1 234 567 | 1234567
            INT32 | DECIMAL_POINT | 12,34,567 | 1234567
            INT32 | DECIMAL_COMMA | 1.234 | 1234
            FLOAT64 | DECIMAL_COMMA | -1.234,5 | -1234.5
            FLOAT64 | DECIMAL_COMMA | 0,25 | 0.25
            FLOAT64 | DECIMAL_POINT | −1,234.5 | -1234.5
            FLOAT64 | PLAIN | -0.0 | -0.0
            FLOAT64 | PLAIN | -inf | -Infinity
            FLOAT64 | PLAIN | \\N | null
            money | PLAIN | .5 | 0.50
            money | PLAIN | -9999.9900 | -9999.99
            wide | PLAIN | 1234567890123456789012.5 | 1234567890123456789012.5000
            BOOLEAN | PLAIN | YES | true
            BOOLEAN | PLAIN | f | false
            DATE | PLAIN | 2024-02-29 00:00:00 | 2024-02-29
            DATE | DAY_FIRST | 03.04.2024 | 2024-04-03
            DATE | MONTH_FIRST | 3/4/2024 | 2024-03-04
            DATE | UNKNOWN | 04/04/2024 | 2024-04-04
            DATE | UNKNOWN | 2024/3/4 | 2024-03-04
            DATE | UNKNOWN | 5-Sept-2024 | 2024-09-05
            DATE | UNKNOWN | March 3rd, 2024 | 2024-03-03
            time | PLAIN | 12:05 AM | 00:05
            clock | MONTH_FIRST | 3/4/2024 5:06:07 PM | 2024-03-04T17:06:07
            instant | PLAIN | 2024-05-01 02:00:00.5+02:00 | 2024-05-01T00:00:00.500Z
            instant | PLAIN | 2024-05-01T02:00-0330 | 2024-05-01T05:30:00Z
            UUID | PLAIN | 123E4567-E89B-12D3-A456-426614174000 | 123e4567-e89b-12d3-a456-426614174000
            size | PLAIN | NA | NA
            size | PLAIN | NULL | null
            TEXT | PLAIN | NA | NA
            INT32 | PLAIN | Null | null
            """)
    void cellsReadAsPeopleSpellThem(String type, Spelling spelling, String text, String expected) {
        Field field = field(type);
        assertThat(String.valueOf(read(field, TextParser.ofCells(field, spelling), text)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT32 | PLAIN | 2.6 | is not a whole number
            INT32 | PLAIN | - | is not a whole number
            INT8 | PLAIN | 128 | outside the range
            INT64 | PLAIN | 9223372036854775808 | outside the range
            INT64 | PLAIN | 1e999999999 | outside the range
            INT32 | PLAIN | 1,234 | is not a whole number
            INT32 | DECIMAL_POINT | 1,23 | with a decimal point
            FLOAT64 | UNKNOWN | 1,234 | could be 1234 or 1.234
            FLOAT64 | DECIMAL_COMMA | 1.5 | with a decimal comma
            FLOAT64 | PLAIN | 1.5d | is not a number
            FLOAT64 | PLAIN | 0x1p3 | is not a number
            FLOAT64 | PLAIN | . | is not a number
            FLOAT64 | PLAIN | 1e999 | outside the range
            FLOAT32 | PLAIN | 1e-60 | outside the range
            money | PLAIN | (1.00) | @Format
            DATE | PLAIN | 2024-04-31 | that exists
            money | PLAIN | 1.005 | more than 2 digits after
            money | PLAIN | 10000 | more than 4 digits before
            BOOLEAN | PLAIN | tru | is not true or false
            DATE | PLAIN | 2023-02-29 | that exists
            DATE | PLAIN | 2024-05-01 17:45:00 | has a time of day
            DATE | UNKNOWN | 03/04/2024 | could be 2024-04-03 or 2024-03-04
            DATE | DAY_FIRST | 12/31/2024 | with the day first
            DATE | DAY_FIRST | 31/12/24 | @Format
            clock | PLAIN | 2024-05-01T17:45:00Z | declare Instant
            instant | PLAIN | 2024-05-01T17:45:00 | declare LocalDateTime
            instant | PLAIN | 2024-05-01T24:45:00Z | that exists
            instant | PLAIN | 2024-05-01T17:45:00.1234567Z | @Precision(9)
            nanos | PLAIN | 2300-05-01T17:45:00Z | outside the years
            UUID | PLAIN | 1-2-3-4-5 | is not a UUID
            URI | PLAIN | a b | is not a URI
            JSON | PLAIN | {} 1 | exactly one
            CHAR | PLAIN | ab | exactly one
            size | PLAIN | small | is not one of SMALL, EXTRA_LARGE, NA
            """)
    void valuesThatDoNotFitAreRefused(String type, Spelling spelling, String text, String rule) {
        Field field = field(type);
        assertThatThrownBy(() -> read(field, TextParser.ofCells(field, spelling), text))
                .isInstanceOfSatisfying(Misfit.class, misfit -> {
                    assertThat(misfit.value()).isEqualTo(text);
                    assertThat(misfit.rule()).contains(rule);
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DATE | dd/MM/yyyy | 03/04/2024 | 2024-04-03
            instant | yyyy-MM-dd HH:mm | 2024-05-01 17:45 | 2024-05-01T17:45:00Z
            YEAR_MONTH | MMM yyyy | May 2024 | 2024-05
            money | #.##0,00 | 1.234,50 | 1234.50
            money | $#,##0.00;($#,##0.00) | ($1,234.50) | -1234.50
            INT32 | #.##0 | 1.234 | 1234
            INT32 | #,##0 | 1,234 | 1234
            INT32 | # ##0 | 1 234 | 1234
            FLOAT64 | 0,000 | 1,234 | 1.234
            FLOAT64 | 0.0% | 12.5% | 0.125
            BOOLEAN | ja/nein | nein | false
            """)
    void aPatternServesReadingAndWriting(String type, String pattern, String text, String expected) {
        Field field = field(type).with(new Trait.Format(pattern));
        Object value = read(field, TextParser.of(field), text);
        assertThat(value).hasToString(expected);
        assertThat(TextPrinter.of(field)
                        .print(Values.toVector(field.type(), List.of(value)))
                        .string(0))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"DATE,YYYY-MM-dd", "DATE,yyyy-mm-dd", "clock,yyyy-MM-dd hh:mm", "INT32,abc", "TEXT,0", "BOOLEAN,x"})
    void aPatternThatCannotWorkIsRefusedAtOnce(String type, String pattern) {
        assertThatThrownBy(() -> TextParser.of(field(type).with(new Trait.Format(pattern))))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining(pattern);
    }

    @Test
    void roundingAndCuttingHappenOnlyOnRequest() {
        Field money = field("money").with(new Trait.Rounding(RoundingMode.HALF_UP));
        assertThat(read(money, TextParser.of(money), "1.005")).hasToString("1.01");
        assertThat(read(money, TextParser.of(money), "1e-999999999")).hasToString("0.00");
        Field time = field("time").with(new Trait.Truncate());
        assertThat(read(time, TextParser.of(time), "01:02:03.123456789")).hasToString("01:02:03.123456");
    }

    @Test
    void aCharacterSplitOverTwoValuesIsNotUtf8() {
        BytesVector halves =
                new BytesVector(3, new byte[] {(byte) 0xC3, (byte) 0xA9, 'a'}, new int[] {0, 1, 2, 3}, null);
        List<Integer> bad = new ArrayList<>();
        Vector text = TextParser.of(field("TEXT")).parse(halves, (row, column, value, rule, cause) -> bad.add(row));
        assertThat(bad).containsExactly(0, 1);
        assertThat(Values.toList(Scalar.TEXT, text)).containsExactly(null, null, "a");
    }

    @Test
    void utf8IsJudgedAsTheJdkJudgesIt() {
        Random random = new Random(2);
        for (int i = 0; i < 5000; i++) {
            byte[] bytes = random.ints(1 + random.nextInt(8), 0, 4)
                    .mapToObj(pick -> List.of("a", "twenty plain letters", "\u00E9\u20AC", "\uD83D\uDE00")
                            .get(pick))
                    .collect(Collectors.joining())
                    .getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] ^= (byte) (random.nextInt(2) * random.nextInt(256));
            int end = bytes.length - random.nextInt(2);
            byte[] again = new String(bytes, 0, end, UTF_8).getBytes(UTF_8);
            assertThat(Utf8.isValid(bytes, 0, end)).isEqualTo(Arrays.equals(bytes, 0, end, again, 0, again.length));
        }
    }

    @Test
    void literalsIgnoreThePatternAndSpellEmptyCollections() {
        Field date = field("DATE").with(new Trait.Format("dd/MM/yyyy"));
        assertThat(Values.get(Scalar.DATE, TextParser.literal(date, "2024-05-01"), 0))
                .hasToString("2024-05-01");
        Field list = Field.required("x", new ListType(Scalar.TEXT, false));
        assertThat(Values.get(list.type(), TextParser.literal(list, "[]"), 0)).isEqualTo(List.of());
        assertThatThrownBy(() -> TextParser.literal(field("INT32"), "NA")).isInstanceOf(Misfit.class);
    }

    @Test
    void nestedValuesAreShownWithoutTheirSensitiveMembers() {
        RowType type = RowType.of(
                Field.required("tags", new ListType(Scalar.INT32, true)),
                Field.required("pin", Scalar.TEXT).with(new Trait.Sensitive()));
        Vector vector = Values.toVector(type, List.of(Map.of("tags", Arrays.asList(1, null), "pin", "1234")));
        assertThat(TextPrinter.show(type, vector, 0)).isEqualTo("{tags: [1, null], pin: ***}");
    }

    @Test
    void randomValuesAgreeWithTheJdkBothWays() {
        Random random = new Random(1);
        Supplier<Long> anyLong = () -> random.nextLong() >> random.nextInt(64);
        Supplier<String> digits =
                () -> BigDecimal.valueOf(anyLong.get(), random.nextInt(19)).toPlainString();
        Supplier<Instant> instant = () -> Instant.ofEpochSecond(
                anyLong.get() >> 24, random.nextInt(1000) * 1_000_000L * random.nextInt(2) + random.nextInt(2) * 1000L);
        agree(Scalar.INT64, () -> anyLong.get().toString(), Long::valueOf, true);
        agree(Scalar.FLOAT64, digits, Double::valueOf, false);
        agree(
                Scalar.FLOAT64,
                () -> Double.toString(Double.longBitsToDouble(random.nextLong())),
                Double::valueOf,
                false);
        agree(Scalar.FLOAT32, digits, Float::valueOf, false);
        agree(
                new DecimalType(18, 5),
                () -> BigDecimal.valueOf(anyLong.get() / 10, 5).toPlainString(),
                BigDecimal::new,
                true);
        agree(new DecimalType(38, 18), digits, text -> new BigDecimal(text).setScale(18), false);
        agree(Scalar.DATE, () -> LocalDate.ofEpochDay(anyLong.get() >> 40).toString(), LocalDate::parse, true);
        agree(TimeType.INSTANT, () -> instant.get().toString(), Instant::parse, true);
        agree(
                TimeType.INSTANT.withDigits(9),
                () -> Instant.ofEpochSecond(0, anyLong.get()).toString(),
                Instant::parse,
                true);
        agree(
                TimeType.DATE_TIME,
                () -> LocalDateTime.ofInstant(instant.get(), ZoneOffset.UTC).toString(),
                LocalDateTime::parse,
                false);
        agree(
                Scalar.OFFSET_DATE_TIME,
                () -> instant.get()
                        .atOffset(ZoneOffset.ofHours(random.nextInt(9) - 4))
                        .toString(),
                OffsetDateTime::parse,
                true);
        agree(
                Scalar.YEAR_MONTH,
                () -> YearMonth.of(random.nextInt(9999), 1 + random.nextInt(12)).toString(),
                YearMonth::parse,
                true);
        agree(Scalar.DURATION, () -> Duration.ofNanos(anyLong.get()).toString(), Duration::parse, true);
        agree(Scalar.BOOLEAN, () -> Boolean.toString(random.nextBoolean()), Boolean::valueOf, true);
    }

    private static void agree(Type type, Supplier<String> source, Function<String, Object> jdk, boolean sameText) {
        List<String> texts = Stream.generate(source).limit(20_000).toList();
        List<Object> expected = texts.stream().map(jdk).toList();
        List<Object> read = readAll(type, texts);
        BytesVector printed = TextPrinter.of(Field.optional("x", type)).print(Values.toVector(type, expected));
        for (int row = 0; row < texts.size(); row++) {
            assertThat(read.get(row)).as(texts.get(row)).isEqualTo(expected.get(row));
            assertThat(sameText ? printed.string(row) : jdk.apply(printed.string(row)))
                    .isEqualTo(sameText ? texts.get(row) : expected.get(row));
        }
    }

    @ParameterizedTest
    @CsvSource({"yyyyyyyyyyyyy-MM-dd, at most ten digits", "pyyyMMdd, needs a separator"})
    void patternThatTheJdkCannotHandleIsRefused(String pattern, String reason) {
        assertThatThrownBy(
                        () -> TextParser.of(Field.required("day", Scalar.DATE).with(new Trait.Format(pattern))))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void patternThatWouldOverflowTheStackIsRefused() {
        Field field = Field.required("n", Scalar.INT64).with(new Trait.Format("#".repeat(20_000)));
        assertThatThrownBy(() -> TextParser.of(field)).hasMessageContaining("at most 200 characters");
    }

    @Test
    void durationPast292YearsIsRefused() {
        assertThatThrownBy(() -> TextParser.literal(Field.required("span", Scalar.DURATION), "P106752D"))
                .hasMessageContaining("292 years");
    }
}
