package dev.schemas.text;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.MapType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How JSON holds what it has no form of its own for. Readers and writers agree through this class. */
public final class JsonForms {
    /** The type of a union's case that has no components. */
    public static final RowType EMPTY_CASE = RowType.of(Field.required("present", Scalar.BOOLEAN));

    private JsonForms() {}

    /**
     * Returns the key that names the case of a union: the one {@code given}, or else {@code type}, or {@code @type}
     * where a case has a field of that name.
     *
     * @throws ValidationException if a case has a field named as the given key
     */
    public static String typeKey(RowType union, @Nullable String given) {
        String key = given == null ? "type" : given;
        for (Optional<Field> taken = named(union, key); taken.isPresent(); taken = named(union, key)) {
            if (given != null) {
                throw new ValidationException("typeKey(" + Messages.quote(given) + ") is also the name of "
                        + taken.get().label() + "; choose another key, or remove the field");
            }
            key = "@" + key;
        }
        return key;
    }

    /**
     * Tells whether a case of a union is one with no components. Since few formats can hold an empty struct, it has
     * one flag that is true, which JSON leaves out.
     */
    public static boolean isEmptyCase(Field choice) {
        return choice.type().equals(EMPTY_CASE);
    }

    /** Returns the field of a map's keys. A pattern is for the values alone. */
    public static Field key(Field holder, MapType map) {
        return holder.member(map.key(), false).without(Trait.Format.class);
    }

    /** Returns the type of an entry of a map whose keys are nested, and which is therefore an array of entries. */
    public static RowType entry(Field holder, MapType map) {
        return RowType.of(
                key(holder, map).withColumn("key"),
                holder.member(map.value(), map.valueNullable()).withColumn("value"));
    }

    private static Optional<Field> named(RowType union, String key) {
        return union.fields().stream()
                .flatMap(choice -> ((RowType) choice.type()).fields().stream())
                .filter(field -> Names.matchKey(field.column()).equals(Names.matchKey(key)))
                .findFirst();
    }
}
