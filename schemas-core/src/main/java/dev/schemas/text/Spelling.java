package dev.schemas.text;

/** How a column reads the numbers and dates that could mean two things. */
public enum Spelling {
    /** Only plain numbers and ISO dates. */
    PLAIN,
    /** Nothing in the column tells, so a value with two readings is an error. */
    UNKNOWN,
    /** {@code 1,234.5} */
    DECIMAL_POINT,
    /** {@code 1.234,5} */
    DECIMAL_COMMA,
    /** {@code 31/12/2024} */
    DAY_FIRST,
    /** {@code 12/31/2024} */
    MONTH_FIRST
}
