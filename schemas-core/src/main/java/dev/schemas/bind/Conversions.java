package dev.schemas.bind;

import dev.schemas.batch.Distinctly;
import dev.schemas.error.ValidationException;
import dev.schemas.text.TextParser;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import org.jspecify.annotations.Nullable;

/** Picks the conversion between two types. */
public final class Conversions {
    private Conversions() {}

    /**
     * Returns the conversion to a field's type, which honours its rounding, truncation and format.
     *
     * @param place begins the message of an error: the source or step, and the column
     * @throws ValidationException if the types do not convert
     */
    public static Conversion between(Type from, Field to, Leniency leniency, String place) {
        Conversion conversion = from.isNested() || to.type().isNested()
                ? NestedConversions.between(from, to, leniency, place)
                : flat(from, to, leniency);
        if (conversion == null) {
            throw new ValidationException(place + " is " + from + ", but " + to.label() + " is " + to.type() + "; "
                    + remedy(from, to.type(), leniency));
        }
        return conversion;
    }

    private static @Nullable Conversion flat(Type from, Field field, Leniency leniency) {
        Type to = field.type();
        if (from.equals(to)
                || (from.isTextual() && to == Scalar.TEXT)
                || (from instanceof EnumType some
                        && to instanceof EnumType all
                        && all.symbols().containsAll(some.symbols()))) {
            return Conversion.none();
        }
        if (from.isNumeric() && to.isNumeric()) {
            return NumberConversions.between(from, field, leniency);
        }
        if ((from instanceof TimeType || from == Scalar.DATE) && (to instanceof TimeType || to == Scalar.DATE)) {
            return TimeConversions.between(from, field, leniency);
        }
        if (from.isTextual() && to.isTextual()) {
            return parsing(field);
        }
        return leniency == Leniency.ASSIGN ? null : acrossFamilies(from, field, leniency);
    }

    private static @Nullable Conversion acrossFamilies(Type from, Field field, Leniency leniency) {
        Type to = field.type();
        if (to == Scalar.BINARY) {
            return from.isTextual() ? Conversion.none() : null;
        }
        if (from == Scalar.TEXT || (from == Scalar.BINARY && to.isTextual())) {
            return parsing(field);
        }
        if (to == Scalar.TEXT || (from.isInteger() && to instanceof EnumType)) {
            TextPrinter printer = TextPrinter.of(Field.optional(field.name(), from));
            Conversion parse = to == Scalar.TEXT ? Conversion.none() : parsing(field);
            Conversion conversion = (values, faults) -> parse.apply(printer.print(values), faults);
            return conversion.safeIf(parse.isSafe());
        }
        if (from.isInteger() && to == Scalar.BOOLEAN) {
            return NumberConversions.inRange(0, 1, "is neither 0 nor 1");
        }
        boolean sameLongs = (from == Scalar.INT64 && to == Scalar.DURATION)
                || (leniency == Leniency.CAST && from == Scalar.BOOLEAN && to.isInteger());
        return sameLongs ? Conversion.none() : null;
    }

    private static Conversion parsing(Field field) {
        TextParser parser = TextParser.of(field);
        return (values, faults) -> Distinctly.apply(values, faults, (text, into) -> parser.parse(text.asBytes(), into));
    }

    private static String remedy(Type from, Type to, Leniency leniency) {
        if (leniency != Leniency.ASSIGN || from.isNested() || to.isNested()) {
            return "declare the field as " + from;
        }
        if (from instanceof DecimalType && !to.isFloating() && to.isNumeric()) {
            return "drop digits with round(" + (to instanceof DecimalType decimal ? decimal.scale() : 0) + ")";
        }
        if (from.isFloating() && to instanceof DecimalType decimal) {
            return "cast it with round(" + decimal.scale() + ").toDecimal(" + decimal.precision() + ", "
                    + decimal.scale() + ")";
        }
        return from.isNumeric() && to.isFloating()
                ? "cast it with toDouble()"
                : "cast the value, or change the field's type";
    }
}
