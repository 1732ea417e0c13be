package dev.schemas.type;

import dev.schemas.error.ValidationException;

/** An exact number of {@code precision} digits, {@code scale} of them after the point. Held unscaled. */
public record DecimalType(int precision, int scale) implements Type {
    public static final int MAX_PRECISION = 38;

    /** The most digits that are held in a long. */
    public static final int MAX_LONG_PRECISION = 18;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new ValidationException("decimal(" + precision + ", " + scale
                    + "): the precision must be from 1 to 38, and the scale from 0 to the precision");
        }
    }

    /** Returns the narrowest decimal type that holds every value of an integer or decimal type. */
    public static DecimalType holding(Type type) {
        return type instanceof DecimalType decimal
                ? decimal
                : new DecimalType(Long.toString(((Scalar) type).max()).length(), 0);
    }

    @Override
    public Layout layout() {
        return precision <= MAX_LONG_PRECISION ? Layout.LONG : Layout.WIDE_DECIMAL;
    }

    @Override
    public String toString() {
        return "decimal(" + precision + ", " + scale + ")";
    }
}
