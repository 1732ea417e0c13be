package dev.schemas.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record the definition of a dataset. For {@code Order} the processor writes {@code OrderSchema}, whose constant
 * {@code ORDER} has the typed fields, the builder and the DDL.
 *
 * <p>A class with a constructor and accessors may stand in for a record. On a sealed interface, this declares a union of
 * its subtypes.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Schema {
    /** The table's name. If empty, it is the type's name as {@link #naming} spells it. */
    String table() default "";

    /** The SQL dialects that must be able to hold the record, such as {@code postgresql} or {@code hive}. */
    String[] targets() default {};

    /** How Java names become the names of columns and of the table. */
    Naming naming() default Naming.SNAKE_CASE;
}
