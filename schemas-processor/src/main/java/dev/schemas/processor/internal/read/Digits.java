package dev.schemas.processor.internal.read;

import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Precision;
import dev.schemas.error.ValidationException;
import dev.schemas.processor.internal.model.Basic;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.type.DecimalType;
import dev.schemas.type.TimeType;
import java.math.RoundingMode;
import java.util.Optional;

/** Applies a component's {@code @Decimal} and {@code @Precision} to a value in it. */
final class Digits {
    private Digits() {}

    static Shape.Plain apply(Context context, Member member, Basic basic) {
        boolean decimal = basic.type() instanceof DecimalType;
        Optional<Marks.Mark> mark = member.marks().get(decimal ? Decimal.class : Precision.class);
        if (mark.isEmpty() && basic == Basic.DECIMAL) {
            throw context.abandon(Mistake.DECIMAL_MISSING, member.site());
        }
        try {
            if (mark.isPresent() && decimal) {
                return decimal(basic, mark.get());
            }
            if (mark.isPresent() && basic.type() instanceof TimeType time) {
                return new Shape.Plain(
                        basic,
                        time.withDigits(mark.get().value("value", Integer.class).orElse(time.digits())),
                        mark.get().value("truncate", Boolean.class).orElse(false),
                        RoundingMode.UNNECESSARY);
            }
            return Shape.Plain.of(basic);
        } catch (ValidationException e) {
            throw context.abandon(
                    Mistake.BAD_ARGUMENT,
                    member.site(),
                    decimal ? "Decimal" : "Precision",
                    String.valueOf(e.getMessage()));
        }
    }

    private static Shape.Plain decimal(Basic basic, Marks.Mark mark) {
        DecimalType type = new DecimalType(
                mark.required("precision", Integer.class),
                mark.value("scale", Integer.class).orElse(0));
        if (basic == Basic.BIG_INTEGER && type.scale() != 0) {
            throw new ValidationException("a BigInteger has no digits after the point");
        }
        return new Shape.Plain(basic, type, false, mark.constant("rounding", RoundingMode.UNNECESSARY));
    }
}
