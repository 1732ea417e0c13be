package dev.schemas.internal.term;

import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.JavaTypes;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads values as the Java class that a user asked for. */
public final class JavaValues<V> implements Serializable {
    private final Type type;
    private final Class<V> javaClass;

    /**
     * Checks that the class holds every value of the term.
     *
     * @throws ValidationException if it does not
     */
    @SuppressWarnings("unchecked") // The class literal of a primitive already has its wrapper as its type.
    public JavaValues(Term term, Class<V> javaClass) {
        this.type = term.type();
        this.javaClass = (Class<V>) MethodType.methodType(javaClass).wrap().returnType();
        if (!holds(this.javaClass, type)) {
            throw new ValidationException(term + " is " + type + ", which cannot be read as "
                    + javaClass.getSimpleName() + "; cast it first");
        }
    }

    public @Nullable V get(Vector values, int row) {
        Object value = Values.get(type == Scalar.TEXT || javaClass != String.class ? type : Scalar.TEXT, values, row);
        return value == null || javaClass.isInstance(value) ? javaClass.cast(value) : javaClass.cast(widen(value));
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The class is known to be an enum with this constant.
    private Object widen(Object value) {
        if (!(value instanceof Number number)) {
            return Enum.valueOf((Class) javaClass, (String) value);
        }
        if (javaClass == Long.class) {
            return number.longValue();
        }
        if (javaClass == Integer.class) {
            return number.intValue();
        }
        if (javaClass == Double.class) {
            return number.doubleValue();
        }
        return BigDecimal.valueOf(number.longValue());
    }

    private static boolean holds(Class<?> javaClass, Type type) {
        if (javaClass == Object.class
                || (javaClass == Number.class && type.isNumeric())
                || (javaClass == String.class && type.isTextual())) {
            return true;
        }
        if (type.isNested()) {
            return javaClass == (type instanceof ListType ? List.class : Map.class);
        }
        if (type instanceof EnumType choices) {
            return javaClass.isEnum()
                    && ((EnumType) JavaTypes.of(javaClass)).symbols().containsAll(choices.symbols());
        }
        boolean smallInteger = type.isInteger() && type != Scalar.INT64;
        if (javaClass == BigDecimal.class || type instanceof DecimalType) {
            return javaClass == BigDecimal.class && type.isNumeric() && !type.isFloating();
        }
        if ((javaClass == Long.class && type.isInteger())
                || (javaClass == Integer.class && smallInteger)
                || (javaClass == Double.class && (smallInteger || type.isFloating()))) {
            return true;
        }
        return JavaTypes.find(javaClass)
                .filter((type instanceof TimeType time ? time.withDigits(6) : type)::equals)
                .isPresent();
    }
}
