package dev.schemas.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.math.RoundingMode;

/** Gives the digits of a {@code BigDecimal} or {@code BigInteger}, also inside a list or map. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface Decimal {
    /** The number of digits in all, from 1 to 38. */
    int precision();

    /** The number of digits after the point. */
    int scale() default 0;

    /** What to do with further digits after the point. Unless this is set, they are an error. */
    RoundingMode rounding() default RoundingMode.UNNECESSARY;
}
