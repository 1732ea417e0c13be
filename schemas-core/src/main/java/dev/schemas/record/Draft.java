package dev.schemas.record;

import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The components that a generated builder has been given so far. */
public final class Draft<T> {
    private static final Object UNSET = new Object();

    private final GeneratedCodec<T> codec;
    private final @Nullable Object[] values;

    Draft(GeneratedCodec<T> codec) {
        this(codec, new Object[codec.components.size()]);
        Arrays.fill(values, UNSET);
    }

    Draft(GeneratedCodec<T> codec, @Nullable Object[] values) {
        this.codec = codec;
        this.values = values;
    }

    public void set(int index, @Nullable Object value) {
        values[index] = value;
    }

    /** Sets an optional component from the value that it is to hold, or null. */
    public void setInside(int index, @Nullable Object value) {
        values[index] = Optional.ofNullable(value);
    }

    /**
     * Builds the record, with defaults for what was not set. What its constructor throws is passed on.
     *
     * @throws ValidationException if a required component has no value
     */
    public T build() {
        @Nullable Object[] complete = values.clone();
        List<String> missing = new ArrayList<>();
        for (int i = 0; i < complete.length; i++) {
            Component component = codec.components.get(i);
            Field field = component.field;
            if (complete[i] == UNSET || (complete[i] == null && !field.nullable())) {
                complete[i] = field.hasDefault() ? defaultOf(component) : null;
            }
            if (complete[i] == null && field.nullable()) {
                complete[i] = component.mapping.fromField(null);
            } else if (complete[i] == null) {
                missing.add(field.name());
            }
        }
        if (!missing.isEmpty()) {
            throw new ValidationException(codec.simpleName() + " needs a value for " + Messages.list(missing));
        }
        try {
            return codec.create(complete);
        } catch (Misfit misfit) {
            throw new ValidationException(codec.simpleName() + ": " + misfit.describe());
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new ValidationException(
                    Thrown.describe(codec.simpleName() + " refused the values", e, codec.rowType),
                    Thrown.cause(e, codec.rowType));
        }
    }

    private static @Nullable Object defaultOf(Component component) {
        try {
            return component.defaultValue();
        } catch (Misfit misfit) {
            throw component.refuse(misfit);
        }
    }
}
