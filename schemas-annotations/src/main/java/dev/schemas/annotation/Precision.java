package dev.schemas.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives the digits after the second of an {@code Instant}, {@code LocalDateTime} or {@code LocalTime}. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface Precision {
    /** From 0 to 9. */
    int value() default 6;

    /** Whether further digits are cut off. Otherwise they are an error. */
    boolean truncate() default false;
}
