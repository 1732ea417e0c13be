package dev.schemas.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks what the processor wrote. It is not for hand-written code. */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Generated {
    /** The schema document in pieces, from which the processor learns a nested record that was compiled earlier. */
    String[] document() default {};
}
