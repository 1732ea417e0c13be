package dev.schemas.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The value that fills an absent column, and a null where the component cannot hold one. On a parameter of a
 * {@link Pipeline} method, the argument with which it is checked.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface Default {
    /** The value in its plain or ISO spelling. {@code []} is an empty list and <code>{}</code> an empty map. */
    String value() default "";

    /** In place of a value: a static method of the record, without parameters, that is called for each row. */
    String method() default "";
}
