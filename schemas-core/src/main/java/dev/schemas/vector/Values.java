package dev.schemas.vector;

import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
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
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Moves single values between vectors and plain Java objects, for code that is not a tight loop. An enum is its symbol, JSON its text,
 * a list a {@link List}, a map a {@link Map}, and a struct a {@link Map} from column names to values.
 */
public final class Values {
    private Values() {}

    /** Returns the value at a row, or null. */
    public static @Nullable Object get(Type type, Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        if (vector instanceof ConstantVector constant) {
            return get(type, constant.value(), 0);
        }
        if (vector instanceof DictionaryVector encoded) {
            return get(type, encoded.dictionary(), encoded.ids()[row]);
        }
        if (type instanceof Scalar scalar) {
            return getScalar(scalar, vector, row);
        }
        if (type instanceof DecimalType decimal) {
            return Decimals.get(decimal, vector, row);
        }
        if (type instanceof TimeType time) {
            return Times.value(time, vector.asLongs().get(row));
        }
        return type instanceof EnumType ? vector.asBytes().string(row) : getNested(type, vector, row);
    }

    /** Returns all values of a vector. */
    public static List<@Nullable Object> toList(Type type, Vector vector) {
        List<@Nullable Object> values = new ArrayList<>(vector.size);
        for (int row = 0; row < vector.size; row++) {
            values.add(get(type, vector, row));
        }
        return values;
    }

    /**
     * Makes a vector of values.
     *
     * @throws Misfit if one does not fit the type
     */
    public static Vector toVector(Type type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.of(type, values.size());
        for (Object value : values) {
            append(type, builder, value);
        }
        return builder.build();
    }

    /**
     * Appends a value or null. After a failure inside a nested value, truncate the builder before going on.
     *
     * @throws Misfit if it does not fit the type
     */
    public static void append(Type type, VectorBuilder builder, @Nullable Object value) {
        if (value == null) {
            builder.appendNull();
        } else if (type.isNested()) {
            appendNested(type, builder, value);
        } else if (type instanceof DecimalType decimal && value instanceof BigDecimal exact) {
            Decimals.append(decimal, builder, exact);
        } else if (type instanceof DecimalType decimal && isWhole(value)) {
            Decimals.append(decimal, builder, BigDecimal.valueOf(((Number) value).longValue()));
        } else if (builder instanceof LongBuilder longs) {
            longs.append(toLong(type, value));
        } else if (builder instanceof DoubleBuilder doubles && value instanceof Number number) {
            doubles.append(type == Scalar.FLOAT32 ? (double) number.floatValue() : number.doubleValue());
        } else if (type == Scalar.BINARY && value instanceof byte[] bytes) {
            ((BytesBuilder) builder).append(bytes);
        } else {
            String text = toText(type, value);
            ((BytesBuilder) builder).append(text);
        }
    }

    private static Object getScalar(Scalar type, Vector vector, int row) {
        return switch (type) {
            case BOOLEAN -> vector.asLongs().get(row) != 0;
            case INT8 -> (byte) vector.asLongs().get(row);
            case INT16 -> (short) vector.asLongs().get(row);
            case INT32 -> (int) vector.asLongs().get(row);
            case INT64 -> vector.asLongs().get(row);
            case FLOAT32 -> (float) vector.asDoubles().get(row);
            case FLOAT64 -> vector.asDoubles().get(row);
            case DURATION -> Duration.ofNanos(vector.asLongs().get(row));
            case OFFSET_DATE_TIME -> OffsetDateTime.parse(vector.asBytes().string(row));
            case YEAR_MONTH -> Times.yearMonth(vector.asBytes().string(row));
            case TEXT, JSON -> vector.asBytes().string(row);
            case CHAR -> vector.asBytes().string(row).charAt(0);
            case BINARY -> vector.asBytes().copy(row);
            case UUID -> UUID.fromString(vector.asBytes().string(row));
            case URI -> URI.create(vector.asBytes().string(row));
            case DATE -> LocalDate.ofEpochDay(vector.asLongs().get(row));
        };
    }

    private static Object getNested(Type type, Vector vector, int row) {
        if (type instanceof ListType list) {
            int[] offsets = vector.asLists().offsets();
            Vector elements = vector.asLists().elements().slice(offsets[row], offsets[row + 1]);
            return Collections.unmodifiableList(toList(list.element(), elements));
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        if (type instanceof MapType map) {
            MapVector maps = vector.asMaps();
            for (int i = maps.offsets()[row]; i < maps.offsets()[row + 1]; i++) {
                entries.put(get(map.key(), maps.keys(), i), get(map.value(), maps.values(), i));
            }
        } else {
            List<Field> fields = ((RowType) type).fields();
            for (int i = 0; i < fields.size(); i++) {
                entries.put(
                        fields.get(i).column(),
                        get(fields.get(i).type(), vector.asStructs().child(i), row));
            }
        }
        return Collections.unmodifiableMap(entries);
    }

    private static void appendNested(Type type, VectorBuilder builder, Object value) {
        if (type instanceof ListType list && value instanceof Collection<?> elements) {
            ListBuilder lists = (ListBuilder) builder;
            elements.forEach(
                    element -> appendMember(list.element(), list.elementNullable(), lists.elements(), element));
            lists.endList();
        } else if (type instanceof MapType map && value instanceof Map<?, ?> entries) {
            MapBuilder maps = (MapBuilder) builder;
            entries.forEach((key, entry) -> {
                appendMember(map.key(), false, maps.keys(), key);
                appendMember(map.value(), map.valueNullable(), maps.values(), entry);
            });
            maps.endMap();
        } else if (type instanceof RowType row && value instanceof Map<?, ?> members) {
            StructBuilder structs = (StructBuilder) builder;
            for (int i = 0; i < row.size(); i++) {
                Field field = row.field(i);
                appendMember(field.type(), field.nullable(), structs.child(i), members.get(field.column()));
            }
            structs.endStruct();
        } else {
            throw wrongClass(type, value);
        }
    }

    private static void appendMember(Type type, boolean nullable, VectorBuilder builder, @Nullable Object value) {
        if (value == null && !nullable) {
            throw new Misfit(null, "holds a null where a " + type + " is required");
        }
        append(type, builder, value);
    }

    private static long toLong(Type type, Object value) {
        if (type instanceof Scalar integer && type.isInteger() && isWhole(value)) {
            long number = ((Number) value).longValue();
            if (number < integer.min() || number > integer.max()) {
                throw new Misfit(value, "is outside the range of " + type);
            }
            return number;
        }
        if (type == Scalar.BOOLEAN && value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        if (type == Scalar.DURATION && value instanceof Duration duration) {
            return Times.nanos(duration);
        }
        if (type == Scalar.DATE && value instanceof LocalDate date) {
            return Times.days(date);
        }
        if (type instanceof TimeType time) {
            if (time.kind() == TimeType.Kind.INSTANT && value instanceof Instant instant) {
                return Times.ticks(time, instant, false);
            }
            if (time.kind() == TimeType.Kind.DATE_TIME && value instanceof LocalDateTime clock) {
                return Times.ticks(time, clock, false);
            }
            if (time.kind() == TimeType.Kind.TIME && value instanceof LocalTime clock) {
                return Times.ticks(time, clock, false);
            }
        }
        throw wrongClass(type, value);
    }

    private static String toText(Type type, Object value) {
        String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
        boolean isText = value instanceof CharSequence || value instanceof Character || value instanceof Enum;
        if (type instanceof EnumType choices && isText && !choices.symbols().contains(text)) {
            throw new Misfit(text, "is not one of " + Messages.list(choices.symbols()));
        }
        if ((isText
                        && (type == Scalar.TEXT
                                || type == Scalar.JSON
                                || type instanceof EnumType
                                || (type == Scalar.CHAR && text.length() == 1)))
                || (type == Scalar.UUID && value instanceof UUID)
                || (type == Scalar.YEAR_MONTH && value instanceof YearMonth)
                || (type == Scalar.OFFSET_DATE_TIME && value instanceof OffsetDateTime)
                || (type == Scalar.URI && value instanceof URI)) {
            return text;
        }
        throw wrongClass(type, value);
    }

    private static boolean isWhole(Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    private static Misfit wrongClass(Type type, Object value) {
        return new Misfit(value, "is a " + value.getClass().getSimpleName() + ", not " + type);
    }
}
