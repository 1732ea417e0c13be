package dev.schemas.record;

import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change to the value at the end of a path.
 *
 * @param depth how many names of the path lead to the record at hand
 * @param change gets and gives a value as its typed field presents it, or null
 */
record Edit(Node.FieldRef field, int depth, UnaryOperator<@Nullable Object> change) {
    /** Returns a copy of a record, built by its constructor. */
    <T> T applyTo(GeneratedCodec<T> codec, Object record) {
        int index = indexIn(codec);
        Component component = codec.components.get(index);
        Mapping mapping = component.mapping;
        @Nullable Object[] values = codec.valuesOf(record);
        Object before = values[index];
        try {
            if (depth == field.path().size() - 1) {
                values[index] = mapping.fromField(change.apply(before == null ? null : mapping.toField(before)));
            } else if (before != null) {
                values[index] = mapping.editInside(before, new Edit(field, depth + 1, change));
            }
        } catch (Misfit misfit) {
            throw component.refuse(misfit);
        }
        return new Draft<>(codec, values).build();
    }

    private int indexIn(GeneratedCodec<?> codec) {
        for (int i = 0; i < codec.rowType.size(); i++) {
            if (codec.rowType.field(i).name().equals(field.path().get(depth))) {
                return i;
            }
        }
        throw new ValidationException(field + " is not a field of " + codec.simpleName());
    }
}
