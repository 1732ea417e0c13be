package dev.schemas.testing;

import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.Times;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    private final Random random;
    private final boolean textKeys;
    private final List<Type> flatTypes;
    private final double nullShare;
    private final int distinct;
    private int names;

    /** With {@code forAvro}, keeps to the types that parquet-avro carries from one file to another. */
    public RandomData(long seed, boolean forAvro) {
        random = new Random(new SplittableRandom(seed).nextLong());
        textKeys = forAvro;
        flatTypes = FLAT_TYPES.stream()
                .filter(type -> !forAvro || !(type instanceof DecimalType && type.layout() == Layout.LONG))
                .filter(type -> !forAvro || !type.equals(TimeType.DATE_TIME.withDigits(9)))
                .toList();
        nullShare = new double[] {0, 0.02, 0.3, 0.3, 0.9}[random.nextInt(5)];
        distinct = new int[] {1, 5, 300, Integer.MAX_VALUE, Integer.MAX_VALUE}[random.nextInt(5)];
    }

    public RowType rowType(int depth) {
        return new RowType(IntStream.range(0, 1 + random.nextInt(4))
                .mapToObj(i -> Field.required("f" + names++, type(depth)).withNullable(random.nextBoolean()))
                .toList());
    }

    public RowType everyFlatType() {
        return new RowType(flatTypes.stream()
                .map(type -> Field.optional("f" + names++, type))
                .toList());
    }

    public List<Object> rows(RowType type, int count) {
        return IntStream.range(0, count).mapToObj(i -> value(type, false)).toList();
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

    private Object value(Type type, boolean nullable) {
        if (nullable && random.nextDouble() < nullShare) {
            return null;
        }
        if (type instanceof ListType list) {
            return IntStream.range(0, random.nextInt(4))
                    .mapToObj(i -> value(list.element(), list.elementNullable()))
                    .toList();
        }
        Map<Object, Object> members = new LinkedHashMap<>();
        if (type instanceof MapType map) {
            IntStream.range(0, random.nextInt(4))
                    .forEach(i -> members.put(value(map.key(), false), value(map.value(), map.valueNullable())));
        } else if (type instanceof RowType row) {
            row.fields().forEach(field -> members.put(field.column(), value(field.type(), field.nullable())));
        } else {
            return flat(type, new SplittableRandom(random.nextInt(distinct)));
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
