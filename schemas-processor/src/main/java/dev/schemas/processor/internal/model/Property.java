package dev.schemas.processor.internal.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.schemas.type.Field;
import org.jspecify.annotations.Nullable;

/**
 * One component of a record, parameter of a class's constructor, or case of a union.
 *
 * @param javaType as declared, without annotations
 * @param access what follows the dot to read it: {@code id()}, {@code getId()} or {@code id}
 * @param nullMark the user's own {@code @Nullable}, if the declaration has one
 */
public record Property(
        Field field,
        Shape shape,
        TypeName javaType,
        String access,
        @Nullable NullMark nullMark) {

    /** A nullness annotation, and whether it goes on types rather than on declarations. */
    public record NullMark(ClassName annotation, boolean onType) {}

    public String name() {
        return field.name();
    }
}
