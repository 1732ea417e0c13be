package dev.schemas.processor.internal.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.schemas.text.JsonForms;
import dev.schemas.type.EnumType;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a Java type is stored. */
public sealed interface Shape {
    Type type();

    /** Tells whether a value may be missing. */
    default boolean nullable() {
        return false;
    }

    /** Returns the shape of a value that is not missing. */
    default Shape present() {
        return this;
    }

    /** A value that holds no others. */
    record Plain(Basic basic, Type type, boolean truncate, RoundingMode rounding) implements Shape {
        public static Plain of(Basic basic) {
            return new Plain(basic, basic.type(), false, RoundingMode.UNNECESSARY);
        }

        @Override
        public boolean nullable() {
            return basic.isOptional();
        }
    }

    /** An enum, with the names of its constants in the order of the type's symbols. */
    record Choice(ClassName name, List<String> constants, EnumType type) implements Shape {}

    /** A record, class or union that has a schema of its own, with those of its typed fields that the holder can name. */
    record Nested(ClassName name, RowType type, List<TypedField> fields) implements Shape {}

    /** A case of a union that has no components. */
    record EmptyCase(ClassName name) implements Shape {
        @Override
        public Type type() {
            return JsonForms.EMPTY_CASE;
        }
    }

    /** A value that may be missing, in an {@code Optional} of {@code wrapped} or, without one, as null. */
    record Maybe(Shape present, @Nullable TypeName wrapped) implements Shape {
        @Override
        public Type type() {
            return present.type();
        }

        @Override
        public boolean nullable() {
            return true;
        }
    }

    /** A list, set or array. */
    record Sequence(Form form, TypeName elementClass, Shape element) implements Shape {
        @Override
        public Type type() {
            return new ListType(element.type(), element.nullable());
        }
    }

    /** The Java type of a sequence. */
    enum Form {
        LIST,
        SET,
        ARRAY
    }

    /** A map. */
    record Keyed(TypeName keyClass, Shape key, TypeName valueClass, Shape value) implements Shape {
        @Override
        public Type type() {
            return new MapType(key.type(), value.type(), value.nullable());
        }
    }

    /** A user's type, stored through a converter. */
    record Converted(ClassName converter, TypeName valueClass, TypeName storedClass, Shape stored) implements Shape {
        @Override
        public Type type() {
            return stored.type();
        }
    }
}
