package dev.schemas.csv;

import dev.schemas.text.Spelling;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column that a field reads.
 *
 * @param index its place in the file's rows
 * @param name its name in the file
 * @param spelling how its numbers or dates are spelt, or null while no value has told
 */
record CellColumn(
        int index, String name, Field field, @Nullable Spelling spelling) implements Serializable {
    /** Returns the field as the parser sees it: for a list, that of its elements. */
    Field valueField() {
        return valueField(field);
    }

    static Field valueField(Field field) {
        return field.type() instanceof ListType list
                ? field.withType(list.element()).withNullable(list.elementNullable())
                : field;
    }

    CellColumn spelt(Spelling settled) {
        return new CellColumn(index, name, field, settled);
    }
}
