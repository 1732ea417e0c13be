package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Maps boxed floats and doubles. */
final class DoubleMapping extends LeafMapping {
    DoubleMapping(Scalar scalar) {
        super(scalar);
    }

    @Override
    void decodeInto(@Nullable Object[] out, Vector vector, Faults faults) {
        double[] values = vector.asDoubles().values();
        boolean[] nulls = vector.nulls();
        for (int row = 0; row < out.length; row++) {
            if (nulls == null || !nulls[row]) {
                out[row] = box(values[row]);
            }
        }
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        double[] out = new double[values.length];
        boolean[] nulls = null;
        for (int row = 0; row < out.length; row++) {
            Object value = values[row];
            if (value == null) {
                nulls = mark(nulls, row, out.length);
            } else {
                out[row] = value instanceof Double wide ? wide.doubleValue() : ((Float) value).doubleValue();
            }
        }
        return new DoubleVector(out.length, out, nulls);
    }

    @Override
    @Nullable
    Object fromField(@Nullable Object value) {
        if (!(value instanceof Number number)) {
            return null;
        }
        double wide = number.doubleValue();
        if (type == Scalar.FLOAT32 && Double.isFinite(wide) && Float.isInfinite((float) wide)) {
            throw new Misfit(value, "is outside the range of float");
        }
        return box(wide);
    }

    Object box(double value) {
        return type == Scalar.FLOAT32 ? (Object) (float) value : (Object) value;
    }
}
