package dev.schemas.record;

import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.vector.Times;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URI;
import java.time.OffsetDateTime;
import java.time.Year;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The mappings of the Java types that hold no others. A primitive has the mapping of its box. */
public final class Mappings {
    public static final Mapping BOOLEAN = new LongMapping(Scalar.BOOLEAN);
    public static final Mapping BYTE = new LongMapping(Scalar.INT8);
    public static final Mapping SHORT = new LongMapping(Scalar.INT16);
    public static final Mapping INT = new LongMapping(Scalar.INT32);
    public static final Mapping LONG = new LongMapping(Scalar.INT64);
    public static final Mapping FLOAT = new DoubleMapping(Scalar.FLOAT32);
    public static final Mapping DOUBLE = new DoubleMapping(Scalar.FLOAT64);
    public static final Mapping DATE = new LongMapping(Scalar.DATE);
    public static final Mapping DURATION = new LongMapping(Scalar.DURATION);
    public static final Mapping TEXT = new TextMapping(Scalar.TEXT);

    private Mappings() {}

    public static Mapping optionalInt() {
        return new OptionalNumberMapping(INT);
    }

    public static Mapping optionalLong() {
        return new OptionalNumberMapping(LONG);
    }

    public static Mapping optionalDouble() {
        return new OptionalNumberMapping(DOUBLE);
    }

    public static Mapping binary() {
        return new BinaryMapping();
    }

    public static Mapping character() {
        return new ParsedMapping(Scalar.CHAR, text -> text.charAt(0));
    }

    public static Mapping uuid() {
        return new ParsedMapping(Scalar.UUID, UUID::fromString);
    }

    public static Mapping uri() {
        return new ParsedMapping(Scalar.URI, URI::create);
    }

    public static Mapping offsetDateTime() {
        return new ParsedMapping(Scalar.OFFSET_DATE_TIME, OffsetDateTime::parse);
    }

    public static Mapping yearMonth() {
        return new ParsedMapping(Scalar.YEAR_MONTH, Times::yearMonth);
    }

    public static Mapping year() {
        return new ConvertedMapping.OfNumber<>(INT, Year::getValue, Year::of, true);
    }

    public static Mapping json() {
        return JsonTrees.mapping();
    }

    public static Mapping decimal(int precision, int scale) {
        return decimal(precision, scale, RoundingMode.UNNECESSARY);
    }

    public static Mapping decimal(int precision, int scale, RoundingMode rounding) {
        return new DecimalMapping(new DecimalType(precision, scale), rounding);
    }

    public static Mapping bigInteger(int precision) {
        return new ConvertedMapping.OfNumber<BigInteger, BigDecimal>(
                decimal(precision, 0), BigDecimal::new, BigDecimal::toBigIntegerExact, false);
    }

    public static Mapping instant(int digits, boolean truncate) {
        return new TimeMapping(TimeType.INSTANT.withDigits(digits), truncate);
    }

    public static Mapping dateTime(int digits, boolean truncate) {
        return new TimeMapping(TimeType.DATE_TIME.withDigits(digits), truncate);
    }

    public static Mapping time(int digits, boolean truncate) {
        return new TimeMapping(TimeType.TIME.withDigits(digits), truncate);
    }

    /** An enum. Each constant that is not stored under its name is listed: its name, then its code. */
    public static Mapping enumeration(String name, Enum<?>[] constants, String... namesAndCodes) {
        Map<String, String> codes = new HashMap<>();
        for (int i = 0; i < namesAndCodes.length; i += 2) {
            codes.put(namesAndCodes[i], namesAndCodes[i + 1]);
        }
        List<String> symbols = new ArrayList<>();
        for (Enum<?> constant : constants) {
            symbols.add(codes.getOrDefault(constant.name(), constant.name()));
        }
        return new EnumMapping(new EnumType(name, symbols), constants);
    }

    /** A nested record, class or union. */
    public static Mapping nested(RecordSchema<?> schema) {
        return new NestedMapping<>(schema.generatedCodec());
    }

    /** A case of a union that has no components. */
    public static Mapping emptyCase(Object instance) {
        return new EmptyCaseMapping(instance);
    }
}
