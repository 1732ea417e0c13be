package dev.schemas.internal.term;

import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.TypedValue;
import dev.schemas.text.TextParser;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.JavaTypes;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Types Java values that appear in expressions. */
public final class Literals {
    private Literals() {}

    /** Types a value by itself. Null is text until it meets another type. */
    public static Term.Constant of(@Nullable Object value) {
        if (value == null) {
            return new Term.Constant(Scalar.TEXT, null);
        }
        if (value instanceof TypedValue typed) {
            return new Term.Constant(typed.type(), typed.value());
        }
        if (value instanceof BigInteger whole) {
            return of(new BigDecimal(whole));
        }
        Term.Constant constant =
                value instanceof Collection<?> elements ? list(elements) : new Term.Constant(typeOf(value), value);
        try {
            Values.toVector(constant.type(), Collections.singletonList(constant.value()));
        } catch (Misfit misfit) {
            throw new ValidationException(misfit.describe());
        }
        return constant;
    }

    private static Term.Constant list(Collection<?> elements) {
        List<Term> typed = elements.stream().<Term>map(Literals::of).toList();
        Type element =
                typed.isEmpty() ? Scalar.TEXT : Coercion.unify(typed).get(0).type();
        return new Term.Constant(
                new ListType(element, typed.stream().anyMatch(Term::nullable)), new ArrayList<>(elements));
    }

    private static Type typeOf(Object value) {
        if (value instanceof BigDecimal decimal) {
            int scale = Math.max(0, decimal.scale());
            return new DecimalType(
                    Math.max(1, Math.max(scale, decimal.precision() - Math.min(0, decimal.scale()))), scale);
        }
        Type type = JavaTypes.of(value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
        return type instanceof TimeType time && ((TemporalAccessor) value).get(ChronoField.NANO_OF_SECOND) % 1000 != 0
                ? time.withDigits(9)
                : type;
    }

    /**
     * Gives a literal the type of what it meets where a person would mean that: null, an empty list, {@code 9.99} beside
     * a decimal or float, and text beside an enum, UUID or date. Any other term is returned as it is.
     */
    public static Term adapt(Term term, Type other) {
        if (!(term instanceof Term.Constant constant) || term.type().equals(other)) {
            return term;
        }
        Object value = constant.value();
        if (value == null
                || (value instanceof Collection<?> elements && elements.isEmpty() && other instanceof ListType)) {
            return new Term.Constant(other, value);
        }
        if (value instanceof Number number
                && term.type().isFloating()
                && other instanceof DecimalType
                && Double.isFinite(number.doubleValue())) {
            return of(new BigDecimal(number.toString()));
        }
        if (value instanceof Number number && other.isFloating() && !term.type().isInteger()) {
            return other == Scalar.FLOAT32 && Float.isFinite(number.floatValue())
                    ? of(number.floatValue())
                    : of(number.doubleValue());
        }
        if (value instanceof String text
                && !other.isNumeric()
                && !other.isNested()
                && other != Scalar.BINARY
                && other != Scalar.BOOLEAN) {
            try {
                return new Term.Constant(
                        other, Values.get(other, TextParser.literal(Field.required("value", other), text), 0));
            } catch (Misfit misfit) {
                throw new ValidationException(misfit.describe());
            }
        }
        return term;
    }
}
