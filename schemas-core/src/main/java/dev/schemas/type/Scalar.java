package dev.schemas.type;

/** The types that have no parameters. */
public enum Scalar implements Type {
    /** Held as 0 or 1. */
    BOOLEAN("boolean", Layout.LONG),
    INT8("byte", Layout.LONG),
    INT16("short", Layout.LONG),
    INT32("int", Layout.LONG),
    INT64("long", Layout.LONG),
    /** Held as the double of equal value. */
    FLOAT32("float", Layout.DOUBLE),
    FLOAT64("double", Layout.DOUBLE),
    /** Held as valid UTF-8. */
    TEXT("String", Layout.BYTES),
    /** Text of exactly one UTF-16 unit. */
    CHAR("char", Layout.BYTES),
    BINARY("byte[]", Layout.BYTES),
    /** Held as 36 characters in lower case. */
    UUID("UUID", Layout.BYTES),
    /** Held as its text. */
    URI("URI", Layout.BYTES),
    /** Held as days since 1970-01-01 in the proleptic Gregorian calendar, within the range of an int. */
    DATE("LocalDate", Layout.LONG),
    /** Held as nanoseconds, which is also how binary formats and databases store it. */
    DURATION("Duration", Layout.LONG),
    /** Held as its ISO text, since few systems keep an offset. */
    OFFSET_DATE_TIME("OffsetDateTime", Layout.BYTES),
    /** Held as its ISO text. */
    YEAR_MONTH("YearMonth", Layout.BYTES),
    /** Held as the text of one JSON value. */
    JSON("JSON", Layout.BYTES);

    private final String javaName;
    private final Layout layout;

    Scalar(String javaName, Layout layout) {
        this.javaName = javaName;
        this.layout = layout;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    /** Returns the largest value of a type that is held as a long. */
    public long max() {
        return switch (this) {
            case BOOLEAN -> 1;
            case INT8 -> Byte.MAX_VALUE;
            case INT16 -> Short.MAX_VALUE;
            case INT32, DATE -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    /** Returns the smallest value of a type that is held as a long. */
    public long min() {
        return this == BOOLEAN ? 0 : -max() - 1;
    }

    @Override
    public String toString() {
        return javaName;
    }
}
