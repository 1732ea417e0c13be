package dev.schemas.ddl;

import dev.schemas.error.Misfit;
import dev.schemas.text.TextParser;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;

/** What a field's type and traits mean for its column. */
final class Columns {
    private Columns() {}

    static boolean isIndexed(Field field) {
        return field.has(Trait.Key.class) || field.has(Trait.Unique.class);
    }

    /** Returns the most characters, bytes or elements that a value can have, or {@link Limits#NONE}. */
    static int maxLength(Field field) {
        if (field.type() instanceof EnumType type) {
            return Math.max(
                    1, type.symbols().stream().mapToInt(String::length).max().orElse(1));
        }
        if (!(field.type() instanceof Scalar scalar)) {
            return declaredMaxLength(field);
        }
        return switch (scalar) {
            case CHAR -> 1;
            case UUID -> 36;
            case YEAR_MONTH -> "+999999999-12".length();
            case OFFSET_DATE_TIME -> "+999999999-12-31T23:59:59.999999999+17:59:59".length();
            default -> declaredMaxLength(field);
        };
    }

    static int declaredMaxLength(Field field) {
        return field.trait(Trait.Length.class).map(Trait.Length::max).orElse(Limits.NONE);
    }

    static int minLength(Field field) {
        int declared = field.trait(Trait.Length.class).map(Trait.Length::min).orElse(0);
        return Math.max(declared, field.has(Trait.NotEmpty.class) ? 1 : 0);
    }

    /** Returns the value of a literal default, in the form of {@link Values}; throws {@link Misfit} if it is bad. */
    static Optional<Object> defaultValue(Field field) {
        return field.trait(Trait.Default.class)
                .map(given -> Values.get(field.type(), TextParser.literal(field, given.literal()), 0));
    }

    /** Visits a type and all types inside it, each with the path of the field that holds it. */
    static void forEachType(String path, Type type, BiConsumer<String, Type> visitor) {
        visitor.accept(path, type);
        if (type instanceof RowType row) {
            row.fields().forEach(field -> forEachType(join(path, field.name()), field.type(), visitor));
        } else if (type instanceof ListType list) {
            forEachType(path, list.element(), visitor);
        } else if (type instanceof MapType map) {
            forEachType(path, map.key(), visitor);
            forEachType(path, map.value(), visitor);
        }
    }

    static String join(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }
}
