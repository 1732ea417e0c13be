package dev.schemas.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Bounds the code points of text, the bytes of a {@code byte[]}, or the elements of a list or map. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface Length {
    /** The least length that passes. */
    int min() default 0;

    /** The greatest length that passes. */
    int max() default Integer.MAX_VALUE;
}
