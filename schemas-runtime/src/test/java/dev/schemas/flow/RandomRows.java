package dev.schemas.flow;

import dev.schemas.type.DecimalType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Random values from small pools, so that keys repeat, and their spelling in SQL. */
final class RandomRows {
    static final RowType TYPE = Fixtures.type(
            "id",
            Scalar.INT64,
            "k?",
            Scalar.INT32,
            "s?",
            Scalar.TEXT,
            "d?",
            Scalar.FLOAT64,
            "m?",
            new DecimalType(12, 2),
            "w?",
            new DecimalType(30, 2),
            "b?",
            Scalar.BOOLEAN,
            "t?",
            Scalar.DATE);
    static final String COLUMNS =
            "id bigint, k int, s varchar, d double, m decimal(12, 2), w decimal(30, 2), b boolean, t date";
    private static final List<String> TEXTS = List.of(
            "", "a", "ab", "abcdefg", "abcdefgh", "abcdefghijklmnop", "abcdefghijklmnoq", "B", "é", "\uFFFD", "😀");

    private RandomRows() {}

    static List<List<Object>> rows(Random random, int count) {
        return IntStream.range(0, count)
                .mapToObj(row -> TYPE.fields().stream()
                        .map(field -> field.nullable() && random.nextInt(6) == 0 ? null : value(random, field.type()))
                        .toList())
                .toList();
    }

    static Object value(Random random, Type type) {
        if (type instanceof DecimalType decimal) {
            BigDecimal small = BigDecimal.valueOf((random.nextInt(21) - 10) * 50L, 2);
            return decimal.precision() > 18 && random.nextBoolean()
                    ? small.multiply(new BigDecimal("100000000000000000001"))
                    : small;
        }
        return switch ((Scalar) type) {
            case INT64 -> random.nextLong(200) - 20;
            case INT32 -> random.nextInt(7) - 2;
            case FLOAT64 ->
                random.nextInt(12) == 0
                        ? List.of(Double.NaN, -0.0, Double.POSITIVE_INFINITY).get(random.nextInt(3))
                        : (Object) ((random.nextInt(17) - 8) / 4.0);
            case BOOLEAN -> random.nextBoolean();
            case DATE -> LocalDate.ofEpochDay(random.nextInt(9) - 4);
            default -> TEXTS.get(random.nextInt(TEXTS.size()));
        };
    }

    static String sql(Object value) {
        if (value instanceof Double || value instanceof LocalDate || value instanceof String) {
            return "'" + value + "'::"
                    + (value instanceof Double ? "double" : value instanceof String ? "varchar" : "date");
        }
        return "(" + value + ")";
    }
}
