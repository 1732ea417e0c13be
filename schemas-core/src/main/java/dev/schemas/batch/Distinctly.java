package dev.schemas.batch;

import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;

/** Runs a function of single values once for each distinct value of a column, where its form makes that cheap. */
public final class Distinctly {
    private Distinctly() {}

    /** Applies {@code function}, which takes a flat vector and keeps nulls null, to a column of any form. */
    public static Vector apply(Vector values, Faults faults, BiFunction<Vector, Faults, Vector> function) {
        // An entry at fault may belong to no row, or to many, so the rows are then done one by one.
        AtomicBoolean failed = new AtomicBoolean();
        Faults probe = (row, column, value, rule, cause) -> failed.set(true);
        if (values instanceof ConstantVector constant) {
            Vector result = function.apply(constant.value(), probe);
            if (!failed.get()) {
                return new ConstantVector(values.size(), result);
            }
        } else if (values instanceof DictionaryVector encoded
                && encoded.dictionary().size() <= values.size()) {
            Vector result = function.apply(encoded.dictionary(), probe);
            if (!failed.get()) {
                return result instanceof BytesVector entries && entries.nulls() == null
                        ? new DictionaryVector(values.size(), entries, encoded.ids(), encoded.nulls())
                        : encoded.expand(result);
            }
        }
        return function.apply(values.flat(), faults);
    }
}
