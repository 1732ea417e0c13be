package dev.schemas.processor.internal.model;

import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.util.Arrays;
import java.util.Optional;

/** The Java classes that hold no others, each with its logical type. Digits come from annotations. */
public enum Basic {
    BOOLEAN("java.lang.Boolean", Scalar.BOOLEAN),
    BYTE("java.lang.Byte", Scalar.INT8),
    SHORT("java.lang.Short", Scalar.INT16),
    INT("java.lang.Integer", Scalar.INT32),
    LONG("java.lang.Long", Scalar.INT64),
    FLOAT("java.lang.Float", Scalar.FLOAT32),
    DOUBLE("java.lang.Double", Scalar.FLOAT64),
    CHARACTER("java.lang.Character", Scalar.CHAR),
    TEXT("java.lang.String", Scalar.TEXT),
    BINARY("byte[]", Scalar.BINARY),
    OPTIONAL_INT("java.util.OptionalInt", Scalar.INT32),
    OPTIONAL_LONG("java.util.OptionalLong", Scalar.INT64),
    OPTIONAL_DOUBLE("java.util.OptionalDouble", Scalar.FLOAT64),
    DECIMAL("java.math.BigDecimal", new DecimalType(DecimalType.MAX_PRECISION, 0)),
    BIG_INTEGER("java.math.BigInteger", new DecimalType(DecimalType.MAX_PRECISION, 0)),
    UUID_VALUE("java.util.UUID", Scalar.UUID),
    URI_VALUE("java.net.URI", Scalar.URI),
    DATE("java.time.LocalDate", Scalar.DATE),
    TIME("java.time.LocalTime", TimeType.TIME),
    DATE_TIME("java.time.LocalDateTime", TimeType.DATE_TIME),
    INSTANT("java.time.Instant", TimeType.INSTANT),
    OFFSET_DATE_TIME("java.time.OffsetDateTime", Scalar.OFFSET_DATE_TIME),
    DURATION("java.time.Duration", Scalar.DURATION),
    YEAR("java.time.Year", Scalar.INT32),
    YEAR_MONTH("java.time.YearMonth", Scalar.YEAR_MONTH),
    JSON("com.fasterxml.jackson.databind.JsonNode", Scalar.JSON);

    private final String className;

    @SuppressWarnings("ImmutableEnumChecker") // Types are values.
    private final Type type;

    Basic(String className, Type type) {
        this.className = className;
        this.type = type;
    }

    public static Optional<Basic> named(String className) {
        return Arrays.stream(values())
                .filter(basic -> basic.className.equals(className))
                .findFirst();
    }

    public Type type() {
        return type;
    }

    public boolean isOptional() {
        return this == OPTIONAL_INT || this == OPTIONAL_LONG || this == OPTIONAL_DOUBLE;
    }
}
