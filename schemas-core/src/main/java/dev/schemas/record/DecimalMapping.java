package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Maps {@code BigDecimal}. */
final class DecimalMapping extends LeafMapping {
    private final DecimalType decimal;
    private final RoundingMode rounding;

    DecimalMapping(DecimalType decimal, RoundingMode rounding) {
        super(decimal);
        this.decimal = decimal;
        this.rounding = rounding;
    }

    /** Returns the decimal that a number prints as. */
    static BigDecimal exact(Number number) {
        try {
            return number instanceof BigDecimal already ? already : new BigDecimal(number.toString());
        } catch (NumberFormatException e) {
            throw new Misfit(number, "is not a finite number");
        }
    }

    @Override
    void decodeInto(@Nullable Object[] out, Vector vector, Faults faults) {
        boolean[] nulls = vector.nulls();
        for (int row = 0; row < out.length; row++) {
            if (nulls == null || !nulls[row]) {
                out[row] = Decimals.get(decimal, vector, row);
            }
        }
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        VectorBuilder out = VectorBuilder.of(decimal, values.length);
        for (int row = 0; row < values.length; row++) {
            try {
                if (values[row] instanceof BigDecimal value) {
                    Decimals.append(decimal, out, Decimals.round(decimal, value, rounding));
                } else {
                    out.appendNull();
                }
            } catch (Misfit misfit) {
                faults.report(row, misfit);
                out.appendNull();
            }
        }
        return out.build();
    }

    @Override
    @Nullable
    Object fromField(@Nullable Object value) {
        return value instanceof Number number ? exact(number) : null;
    }
}
