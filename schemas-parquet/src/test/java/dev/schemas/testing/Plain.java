package dev.schemas.testing;

import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One form of values in which readers can be compared: a struct is the list of its fields, a map the list of its
 * pairs, a floating-point number a double, and everything else text, with dates and timestamps as their ticks.
 */
public final class Plain {
    private Plain() {}

    public static List<Object> rows(RowType type, List<?> rows) {
        return rows.stream().map(row -> of(type, row)).toList();
    }

    public static Object of(Type type, Object value) {
        if (value == null) {
            return null;
        }
        if (type instanceof RowType row) {
            return row.fields().stream()
                    .map(field -> of(field.type(), ((Map<?, ?>) value).get(field.column())))
                    .toList();
        }
        if (type instanceof ListType list) {
            return ((List<?>) value)
                    .stream().map(element -> of(list.element(), element)).toList();
        }
        if (type instanceof MapType map) {
            return pairs(((Map<?, ?>) value)
                    .entrySet().stream()
                            .map(entry ->
                                    Arrays.asList(of(map.key(), entry.getKey()), of(map.value(), entry.getValue()))));
        }
        if (type.isFloating()) {
            return ((Number) value).doubleValue();
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().withUpperCase().formatHex(bytes);
        }
        boolean ticks = value instanceof LocalDate
                || value instanceof Instant
                || value instanceof LocalDateTime
                || value instanceof Duration;
        return ticks
                ? Long.toString(Values.toVector(type, List.of(value)).asLongs().get(0))
                : value.toString();
    }

    /** Sorts the pairs of a map, since not every reader keeps their order. */
    public static List<?> pairs(Stream<? extends List<?>> pairs) {
        return pairs.sorted(Comparator.comparing(pair -> String.valueOf(pair.get(0))))
                .toList();
    }
}
