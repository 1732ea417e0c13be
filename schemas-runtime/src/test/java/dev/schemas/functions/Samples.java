package dev.schemas.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Row;
import dev.schemas.expr.Expr;
import dev.schemas.internal.function.Resolver;
import dev.schemas.internal.term.Frame;
import dev.schemas.internal.term.Term;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rows of awkward values, and the result of an expression on them in each form that a vector can have. */
final class Samples {
    static final int SIZE = 400;

    /** Stands for the result of a bad row. */
    static final Object BAD = "a bad row";

    private static final List<String> PIECES = List.of(
            "a", "a", "b", "ab", "B", "z", "7", "42", " ", " ", ",", "%", "_", "é", "İ", "ß", "Σ", "東", "😀", "\u00a0",
            "\u3000");
    private static final List<String> ZONES =
            List.of("UTC", "Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "+05:45");
    private static final Map<Field, List<Object>> COLUMNS = new LinkedHashMap<>();
    private static final Random RANDOM = new Random(5);

    static {
        add("s", Scalar.TEXT, () -> text(7));
        add("t", Scalar.TEXT, () -> text(2));
        add("i", Scalar.INT32, () -> RANDOM.nextInt(13) - 6);
        add("j", Scalar.INT32, () -> RANDOM.nextInt(13) - 4);
        add(
                "n",
                Scalar.INT64,
                () -> pick(
                        Long.MIN_VALUE,
                        Long.MAX_VALUE,
                        0L,
                        -1L,
                        RANDOM.nextLong(),
                        (long) RANDOM.nextInt(),
                        RANDOM.nextInt(200) - 100L));
        add("x", Scalar.FLOAT64, Samples::real);
        add("y", Scalar.FLOAT64, Samples::real);
        add(
                "m",
                new DecimalType(9, 2),
                () -> BigDecimal.valueOf(
                        pick(0, 999_999_999, -999_999_999, RANDOM.nextInt(2000) - 1000, RANDOM.nextInt(2000)), 2));
        add(
                "w",
                new DecimalType(30, 4),
                () -> new BigDecimal(
                        new BigInteger(pick(0, 20, 99), RANDOM).multiply(BigInteger.valueOf(pick(1, -1))), 4));
        add("d", Scalar.DATE, Samples::date);
        add("e", Scalar.DATE, Samples::date);
        add(
                "far",
                Scalar.DATE,
                () -> LocalDate.ofEpochDay(pick(Integer.MIN_VALUE, Integer.MAX_VALUE, RANDOM.nextInt())));
        add("c", TimeType.TIME, Samples::time);
        add("p", TimeType.DATE_TIME, () -> date().atTime(time()));
        add("q", TimeType.DATE_TIME, () -> date().atTime(time()));
        add("u", TimeType.INSTANT, () -> date().atTime(time()).toInstant(ZoneOffset.UTC));
        add(
                "fine",
                TimeType.INSTANT.withDigits(9),
                () -> Instant.ofEpochSecond(0, pick(Long.MIN_VALUE, Long.MAX_VALUE, -1L, RANDOM.nextLong())));
        add(
                "span",
                Scalar.DURATION,
                () -> Duration.ofNanos(
                        pick(0L, 1L, Long.MIN_VALUE, RANDOM.nextInt() * 1000L, RANDOM.nextInt() * 1_000_000L)));
        add(
                "o",
                Scalar.OFFSET_DATE_TIME,
                () -> OffsetDateTime.of(date(), time(), ZoneOffset.ofHours(RANDOM.nextInt(25) - 12)));
        add("ym", Scalar.YEAR_MONTH, () -> YearMonth.from(date()));
        add("zone", Scalar.TEXT, () -> ZONES.get(RANDOM.nextInt(ZONES.size())));
        add("xs", new ListType(Scalar.INT32, true), () -> list(() -> RANDOM.nextInt(9) - 4));
        add("ys", new ListType(Scalar.INT32, true), () -> list(() -> RANDOM.nextInt(9) - 4));
        add("ss", new ListType(Scalar.TEXT, true), () -> list(() -> text(2)));
        add(
                "xss",
                new ListType(new ListType(Scalar.INT32, true), true),
                () -> list(() -> list(() -> RANDOM.nextInt(9))));
        add("kv", new MapType(Scalar.TEXT, Scalar.INT32, true), () -> {
            Map<Object, Object> map = new LinkedHashMap<>();
            list(() -> RANDOM.nextInt(9)).forEach(value -> map.put(text(2), value));
            return map;
        });
    }

    static final RowType TYPE = new RowType(List.copyOf(COLUMNS.keySet()));
    static final List<Row> ROWS = IntStream.range(0, SIZE)
            .mapToObj(row -> Row.of(
                    TYPE,
                    COLUMNS.values().stream().map(values -> values.get(row)).toArray()))
            .toList();

    private Samples() {}

    private static void add(String name, Type type, Supplier<Object> values) {
        COLUMNS.put(
                Field.optional(name, type),
                Stream.generate(() -> RANDOM.nextInt(8) == 0 ? null : values.get())
                        .limit(SIZE)
                        .toList());
    }

    @SafeVarargs
    private static <V> V pick(V... options) {
        return options[RANDOM.nextInt(options.length)];
    }

    private static String text(int most) {
        int choices = pick(4, 13, PIECES.size());
        return RANDOM.ints(RANDOM.nextInt(most + 1), 0, choices)
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private static double real() {
        return RANDOM.nextInt(4) > 0
                ? RANDOM.nextGaussian() * pick(0.5, 20.0)
                : pick(0.0, -0.0, 1.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MAX_VALUE, Double.MIN_VALUE);
    }

    private static LocalDate date() {
        LocalDate any = LocalDate.ofEpochDay(RANDOM.nextInt(40_000) - 15_000);
        return pick(
                any,
                any,
                any.withDayOfMonth(any.lengthOfMonth()),
                any.withDayOfYear(1),
                LocalDate.of(2024, 2, 29),
                LocalDate.of(2024, 3, 31),
                LocalDate.of(2024, 10, 27),
                LocalDate.of(pick(1, 9990), 12, 31));
    }

    private static LocalTime time() {
        return pick(
                LocalTime.MIDNIGHT,
                LocalTime.of(2, 30),
                LocalTime.MAX.withNano(999_999_000),
                LocalTime.ofNanoOfDay(RANDOM.nextLong(86_400_000_000L) * 1000));
    }

    private static List<Object> list(Supplier<Object> elements) {
        return Stream.generate(() -> RANDOM.nextInt(6) == 0 ? null : elements.get())
                .limit(RANDOM.nextInt(6))
                .toList();
    }

    static Term resolve(Expr expression) {
        return Resolver.of(TYPE).resolve(expression.node());
    }

    /** Tells whether a column that the term reads is null in a row. */
    static boolean readsNull(Term term, int row) {
        BitSet read = new BitSet();
        term.markColumns(read);
        return read.stream().anyMatch(column -> ROWS.get(row).get(column) == null);
    }

    /** Returns each row's result, having checked that no form of the input changes it and that the term keeps its word. */
    static List<Object> results(Expr expression) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(resolve(expression));
        }
        Term term = (Term) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        List<Object> flat = evaluate(term, SIZE, Samples::flat);
        assertThat(evaluate(term, SIZE, Samples::withGarbage))
                .as("with garbage at nulls")
                .isEqualTo(flat);
        assertThat(evaluate(term, SIZE, Samples::encoded)).as("as dictionaries").isEqualTo(flat);
        assertThat(evaluate(term, 0, column -> flat(column).slice(0, 0))).isEmpty();
        BitSet read = new BitSet();
        term.markColumns(read);
        for (int row = 0; row < 60; row++) {
            int[] rows = {row, row};
            int varying = row % 3 == 0 ? -1 : row % 3 == 1 ? read.nextSetBit(0) : read.length() - 1;
            List<Object> constant = evaluate(
                    term,
                    2,
                    column -> column == varying
                            ? encoded(column).gather(rows, 2)
                            : new ConstantVector(2, flat(column).gather(rows, 1)));
            assertThat(constant)
                    .as("as constants: " + ROWS.get(row))
                    .isEqualTo(Arrays.asList(flat.get(row), flat.get(row)));
        }
        assertThat(term.canFail() || !flat.contains(BAD))
                .as("a term that fails says that it can")
                .isTrue();
        boolean optional = Resolver.of(TYPE.map(field -> field.withNullable(false)))
                .resolve(expression.node())
                .nullable();
        for (int row = 0; row < SIZE; row++) {
            assertThat(flat.get(row) != null || optional || readsNull(term, row))
                    .as("a required result is not null")
                    .isTrue();
        }
        assertThat(flat.stream()
                        .filter(value -> value != null && !value.equals(BAD))
                        .distinct()
                        .count())
                .as("distinct results")
                .isGreaterThan(1);
        return flat;
    }

    private static List<Object> evaluate(Term term, int size, IntFunction<Vector> columns) {
        BitSet bad = new BitSet();
        Vector values = term.evaluate(Frame.lazy(size, columns), (row, column, value, rule, cause) -> bad.set(row));
        assertThat(values.size()).isEqualTo(size);
        return IntStream.range(0, size)
                .mapToObj(row -> bad.get(row) ? BAD : Values.get(term.type(), values, row))
                .toList();
    }

    private static final List<Vector> FLAT = COLUMNS.entrySet().stream()
            .map(column -> Values.toVector(column.getKey().type(), column.getValue()))
            .toList();

    private static Vector flat(int column) {
        return FLAT.get(column);
    }

    private static Vector withGarbage(int column) {
        Vector clean = flat(column);
        if (clean instanceof LongVector longs) {
            long[] values = IntStream.range(0, SIZE)
                    .mapToLong(row -> clean.isNull(row) ? Long.MIN_VALUE - row % 2 : longs.get(row))
                    .toArray();
            return new LongVector(SIZE, values, clean.nulls());
        }
        if (clean instanceof BytesVector text) {
            BytesBuilder out = new BytesBuilder(SIZE);
            IntStream.range(0, SIZE)
                    .forEach(row -> out.append(clean.isNull(row) ? new byte[] {-128, -1, 'a', -16} : text.copy(row)));
            return out.build().withNulls(clean.nulls());
        }
        return clean;
    }

    /** Gives a dictionary with an entry that no row uses, and wild indexes at the nulls. */
    private static Vector encoded(int column) {
        if (!(flat(column) instanceof BytesVector)) {
            return flat(column);
        }
        Field field = TYPE.field(column);
        List<Object> values = COLUMNS.get(field);
        List<Object> entries = new ArrayList<>(
                values.stream().filter(Objects::nonNull).distinct().toList());
        entries.add(field.type() == Scalar.TEXT ? "unused" : entries.get(0));
        int[] ids = values.stream()
                .mapToInt(value -> value == null ? 1 << 30 : entries.indexOf(value))
                .toArray();
        return new DictionaryVector(
                SIZE,
                Values.toVector(field.type(), entries).asBytes(),
                ids,
                flat(column).nulls());
    }

    /** Makes numbers of different classes comparable, and spares the last digits of a double. */
    static Object plain(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Samples::plain).toList();
        }
        if (value instanceof Double real) {
            return Double.isFinite(real)
                    ? new BigDecimal(real).round(new MathContext(12)).stripTrailingZeros()
                    : real;
        }
        return value instanceof Number number ? new BigDecimal(number.toString()).stripTrailingZeros() : value;
    }
}
