package dev.schemas.testing;

import dev.schemas.Row;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.Times;
import dev.schemas.vector.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Random row types and rows, with few or many distinct values and few or many nulls. */
public final class RandomData {
    private static final List<Type> FLAT_TYPES = Stream.<Type>concat(
                    Stream.of(Scalar.values()),
                    Stream.of(
                            new DecimalType(5, 2),
                            new DecimalType(18, 4),
                            new DecimalType(19, 0),
                            new DecimalType(38, 10),
                            TimeType.TIME,
                            TimeType.TIME.withDigits(9),
                            TimeType.DATE_TIME,
                            TimeType.DATE_TIME.withDigits(9),
                            TimeType.INSTANT,
                            TimeType.INSTANT.withDigits(3),
                            new EnumType("Size", List.of("SMALL", "LARGE", "HUGE"))))
            .toList();

    private static final double[] ODD_NUMBERS = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };
    private static final String[] LETTERS = {"a", "b", "Z", " ", "0", "é", "中", "😀"};

    private static final int TRIES = 200;

    private final Random random;
    private final boolean textKeys;
    private final List<Type> flatTypes;
    private final BiPredicate<Type, Object> values;
    private final double nullShare;
    private final int distinct;
    private int names;

    /** The same seed gives the same types and rows. */
    public RandomData(long seed) {
        this(seed, type -> true, (type, value) -> true);
    }

    /**
     * Keeps to some types and values.
     *
     * @param types is asked about each flat type, and about a map whose keys are numbers
     * @param values is asked about each value that is not null, at any depth, from the innermost to the whole row
     */
    public RandomData(long seed, Predicate<Type> types, BiPredicate<Type, Object> values) {
        this.values = values;
        random = new Random(new SplittableRandom(seed).nextLong());
        textKeys = !types.test(new MapType(Scalar.INT32, Scalar.TEXT, false));
        flatTypes = FLAT_TYPES.stream().filter(types).toList();
        nullShare = new double[] {0, 0.02, 0.3, 0.3, 0.9}[random.nextInt(5)];
        distinct = new int[] {1, 5, 300, Integer.MAX_VALUE, Integer.MAX_VALUE}[random.nextInt(5)];
    }

    /** Returns up to four fields, whose structs, lists and maps are nested at most {@code depth} deep. */
    public RowType rowType(int depth) {
        return new RowType(IntStream.range(0, 1 + random.nextInt(4))
                .mapToObj(i -> Field.required("f" + names++, type(depth)).withNullable(random.nextBoolean()))
                .toList());
    }

    /** Returns one optional field for each type that is not nested. */
    public RowType everyFlatType() {
        return new RowType(flatTypes.stream()
                .map(type -> Field.optional("f" + names++, type))
                .toList());
    }

    /** Returns rows as maps from column names to values, in the form that {@link Values} uses. */
    public List<Object> maps(RowType type, int count) {
        return IntStream.range(0, count).mapToObj(i -> value(type)).toList();
    }

    /** Returns rows of random values that fit the fields. */
    public List<Row> rows(RowType type, int count) {
        return maps(type, count).stream()
                .map(row -> Row.of(type, ((Map<?, ?>) row).values().toArray()))
                .toList();
    }

    private Type type(int depth) {
        return switch (depth == 0 ? 3 : random.nextInt(6)) {
            case 0 -> rowType(depth - 1);
            case 1 -> new ListType(type(depth - 1), random.nextBoolean());
            case 2 ->
                new MapType(
                        textKeys || random.nextBoolean() ? Scalar.TEXT : Scalar.INT32,
                        type(depth - 1),
                        random.nextBoolean());
            default -> flatTypes.get(random.nextInt(flatTypes.size()));
        };
    }

    private @Nullable Object value(Type type, boolean nullable) {
        return nullable && random.nextDouble() < nullShare ? null : value(type);
    }

    private Object value(Type type) {
        for (int i = 0; i < TRIES; i++) {
            Object value = type.isNested()
                    ? nested(type)
                    : flat(type, new SplittableRandom(i == 0 ? random.nextInt(distinct) : random.nextInt()));
            if (values.test(type, value)) {
                return value;
            }
        }
        throw new ValidationException(
                "none of " + TRIES + " random values of " + type + " is allowed; leave out the type instead");
    }

    private Object nested(Type type) {
        if (type instanceof ListType list) {
            return IntStream.range(0, random.nextInt(4))
                    .<@Nullable Object>mapToObj(i -> value(list.element(), list.elementNullable()))
                    .toList();
        }
        Map<Object, @Nullable Object> members = new LinkedHashMap<>();
        if (type instanceof MapType map) {
            IntStream.range(0, random.nextInt(4))
                    .forEach(i -> members.put(value(map.key()), value(map.value(), map.valueNullable())));
        } else {
            ((RowType) type)
                    .fields()
                    .forEach(field -> members.put(field.column(), value(field.type(), field.nullable())));
        }
        return members;
    }

    private static Object flat(Type type, SplittableRandom random) {
        if (type instanceof DecimalType decimal) {
            BigInteger digits = new BigInteger(1 + random.nextInt(130), new Random(random.nextLong()))
                    .mod(BigInteger.TEN.pow(decimal.precision()));
            return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), decimal.scale());
        }
        if (type instanceof TimeType time) {
            long step = Decimals.powerOfTen((time.digits() > 6 ? 9 : 6) - time.digits());
            long seconds = time.kind() == TimeType.Kind.TIME ? random.nextInt(86_400) : random.nextInt();
            return Times.value(
                    time, seconds * time.ticksPerSecond() + random.nextLong(time.ticksPerSecond()) / step * step);
        }
        if (type instanceof EnumType choices) {
            return choices.symbols().get(random.nextInt(choices.symbols().size()));
        }
        double number =
                random.nextInt(20) == 0 ? ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)] : random.nextGaussian() * 1e4;
        String text = random.ints(random.nextInt(24), 0, LETTERS.length)
                .mapToObj(i -> LETTERS[i])
                .collect(Collectors.joining());
        return switch ((Scalar) type) {
            case BOOLEAN -> random.nextBoolean();
            case INT8 -> (byte) random.nextInt();
            case INT16 -> (short) random.nextInt();
            case INT32 -> random.nextInt();
            case INT64 -> random.nextLong() >> random.nextInt(64);
            case FLOAT32 -> (float) number;
            case FLOAT64 -> number;
            case TEXT -> text;
            case CHAR -> LETTERS[random.nextInt(LETTERS.length - 1)].charAt(0);
            case BINARY -> text.getBytes(StandardCharsets.UTF_16LE);
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case URI -> URI.create("https://example.org/" + random.nextInt(1000));
            case DATE -> LocalDate.ofEpochDay(random.nextInt(-300_000, 300_000));
            case DURATION -> Duration.ofNanos(random.nextLong());
            case OFFSET_DATE_TIME ->
                OffsetDateTime.ofInstant(
                        Instant.ofEpochSecond(random.nextInt()), ZoneOffset.ofHours(random.nextInt(-9, 9)));
            case YEAR_MONTH -> YearMonth.of(random.nextInt(1000, 3000), random.nextInt(1, 13));
            case JSON -> "{\"n\":" + random.nextInt() + "}";
        };
    }
}
