package dev.schemas.type;

import dev.schemas.error.ValidationException;
import java.lang.invoke.MethodType;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The logical types of plain Java values, for literals and for what users' functions return. */
public final class JavaTypes {
    private static final Map<Class<?>, Type> TYPES = Map.ofEntries(
            Map.entry(Boolean.class, Scalar.BOOLEAN),
            Map.entry(Byte.class, Scalar.INT8),
            Map.entry(Short.class, Scalar.INT16),
            Map.entry(Integer.class, Scalar.INT32),
            Map.entry(Long.class, Scalar.INT64),
            Map.entry(Float.class, Scalar.FLOAT32),
            Map.entry(Double.class, Scalar.FLOAT64),
            Map.entry(String.class, Scalar.TEXT),
            Map.entry(Character.class, Scalar.CHAR),
            Map.entry(byte[].class, Scalar.BINARY),
            Map.entry(UUID.class, Scalar.UUID),
            Map.entry(URI.class, Scalar.URI),
            Map.entry(LocalDate.class, Scalar.DATE),
            Map.entry(Duration.class, Scalar.DURATION),
            Map.entry(OffsetDateTime.class, Scalar.OFFSET_DATE_TIME),
            Map.entry(YearMonth.class, Scalar.YEAR_MONTH),
            Map.entry(LocalTime.class, TimeType.TIME),
            Map.entry(LocalDateTime.class, TimeType.DATE_TIME),
            Map.entry(Instant.class, TimeType.INSTANT));

    private JavaTypes() {}

    /**
     * Returns the type of a class's values.
     *
     * @throws ValidationException if the class alone does not give one, as {@link BigDecimal} does not
     */
    public static Type of(Class<?> javaClass) {
        return find(javaClass)
                .orElseThrow(() -> new ValidationException(
                        "the class " + javaClass.getName() + " does not name a column type; give a Type"));
    }

    /** Returns the type of a class's values, if the class alone gives one. */
    public static Optional<Type> find(Class<?> javaClass) {
        if (javaClass.isEnum()) {
            List<String> symbols = Arrays.stream(javaClass.getEnumConstants())
                    .map(constant -> ((Enum<?>) constant).name())
                    .toList();
            return Optional.of(new EnumType(javaClass.getSimpleName(), symbols));
        }
        return Optional.ofNullable(
                TYPES.get(MethodType.methodType(javaClass).wrap().returnType()));
    }
}
