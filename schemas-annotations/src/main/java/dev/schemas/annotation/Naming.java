package dev.schemas.annotation;

/** How a Java name such as {@code placedAt} is spelt in files and tables. */
public enum Naming {
    /** {@code placed_at} */
    SNAKE_CASE,
    /** {@code PLACED_AT} */
    UPPER_SNAKE_CASE,
    /** {@code placed-at} */
    KEBAB_CASE,
    /** {@code PlacedAt} */
    PASCAL_CASE,
    /** {@code placedAt} */
    AS_DECLARED
}
