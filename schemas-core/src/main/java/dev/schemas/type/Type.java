package dev.schemas.type;

import java.io.Serializable;
import java.util.function.Predicate;

/** The logical type of a value. Whether a value may be null belongs to the field, list or map that holds it. */
public sealed interface Type extends Serializable
        permits Scalar, DecimalType, TimeType, EnumType, ListType, MapType, RowType {
    /** Returns the kind of vector that holds values of this type. */
    Layout layout();

    /** Tells whether this is one of the four integer types. */
    default boolean isInteger() {
        return this == Scalar.INT8 || this == Scalar.INT16 || this == Scalar.INT32 || this == Scalar.INT64;
    }

    /** Tells whether this is float or double. */
    default boolean isFloating() {
        return layout() == Layout.DOUBLE;
    }

    /** Tells whether this is an integer, floating-point or decimal type. */
    default boolean isNumeric() {
        return isInteger() || isFloating() || this instanceof DecimalType;
    }

    /** Tells whether values are held as UTF-8, as text, enums and UUIDs are. */
    default boolean isTextual() {
        return layout() == Layout.BYTES && this != Scalar.BINARY;
    }

    /** Tells whether this is a list, a map or a struct. */
    default boolean isNested() {
        return this instanceof ListType || this instanceof MapType || this instanceof RowType;
    }

    /** Tells whether a field at any depth inside this type passes a test. */
    default boolean anyField(Predicate<Field> test) {
        if (this instanceof RowType row) {
            return row.fields().stream()
                    .anyMatch(field -> test.test(field) || field.type().anyField(test));
        }
        return this instanceof ListType list
                ? list.element().anyField(test)
                : this instanceof MapType map
                        && (map.key().anyField(test) || map.value().anyField(test));
    }
}
