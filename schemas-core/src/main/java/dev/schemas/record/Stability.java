package dev.schemas.record;

import dev.schemas.error.JobException;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stops a job whose record has a constructor that changes its own results, such as one that multiplies by 100. A row is
 * made into a record whenever a step needs one, so the result would depend on how often that is.
 */
final class Stability {
    /** Such a constructor is wrong for most rows, so a sample finds it at a cost that does not show. */
    private static final int STRIDE = 128;

    private Stability() {}

    static void require(GeneratedCodec<?> codec, @Nullable Object[] records) {
        for (int row = 0; row < records.length; row++) {
            Object record = records[row];
            if (record != null) {
                require(codec, record);
                row += STRIDE - 1;
            }
        }
    }

    private static void require(GeneratedCodec<?> codec, Object record) {
        @Nullable Object[] first;
        @Nullable Object[] second;
        try {
            first = codec.valuesOf(record);
            second = codec.valuesOf(codec.create(first));
        } catch (Exception | AssertionError refused) {
            // That makes a bad row wherever it matters, and no wrong value.
            return;
        }
        for (int i = 0; i < first.length; i++) {
            Component component = codec.components.get(i);
            if (hasEquality(component) && !Objects.equals(first[i], second[i])) {
                throw new JobException("the constructor of " + codec.simpleName() + " changes "
                        + component.field.name() + " each time it runs, and it runs whenever a step needs the record;"
                        + " make it leave its own results as they are, and compute the value with set or map");
            }
        }
    }

    private static boolean hasEquality(Component component) {
        Type type = component.field.type();
        return !type.isNested() && type != Scalar.BINARY && !component.mapping.hasLogic();
    }
}
