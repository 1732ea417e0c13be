package dev.schemas.expr;

import dev.schemas.type.ListType;
import dev.schemas.type.Type;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A literal whose type its class does not tell: a record, list or map in the form that {@code Values} takes. */
public record TypedValue(Type type, @Nullable Object value) implements Serializable {
    /** Leaves out the value, part of which may be sensitive. */
    @Override
    public String toString() {
        return type instanceof ListType ? "[...]" : "{...}";
    }
}
