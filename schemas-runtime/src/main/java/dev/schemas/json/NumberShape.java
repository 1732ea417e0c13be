package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.text.TypeInference;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.math.BigDecimal;

/** Finds the type of some JSON numbers: long or double by the rule of all text formats, else one that keeps every digit. */
final class NumberShape {
    /** A longer number fits no decimal, and would be slow to parse as one. */
    private static final int LONGEST = 100;

    private final TypeInference usual = TypeInference.plain();
    private final TypeInference withFraction = TypeInference.plain();
    private long wholeDigits = 1;
    private long scale;

    NumberShape() {
        withFraction.offer("0.5".getBytes(UTF_8), 0, 3);
    }

    void offer(String number) {
        byte[] bytes = number.getBytes(UTF_8);
        usual.offer(bytes, 0, bytes.length);
        withFraction.offer(bytes, 0, bytes.length);
        try {
            BigDecimal exact = number.length() > LONGEST ? null : new BigDecimal(number);
            wholeDigits = Math.max(wholeDigits, exact == null ? LONGEST : (long) exact.precision() - exact.scale());
            scale = Math.max(scale, exact == null ? 0 : exact.scale());
        } catch (NumberFormatException notFinite) {
            wholeDigits = LONGEST;
        }
    }

    boolean fitsDouble() {
        return withFraction.type() == Scalar.FLOAT64;
    }

    Type type(boolean sampled) {
        if (usual.type().isNumeric()) {
            return usual.type();
        }
        if (wholeDigits + scale > DecimalType.MAX_PRECISION) {
            return Scalar.JSON;
        }
        return new DecimalType(sampled ? DecimalType.MAX_PRECISION : (int) (wholeDigits + scale), (int) scale);
    }
}
