package dev.schemas.ddl;

import dev.schemas.bind.Conversions;
import dev.schemas.bind.Leniency;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.Type;

/** Says whether every value of one type is also a value of another, by the rules with which stored data is read. */
public final class Widening {
    private Widening() {}

    /** For nested types, this is true only if they are equal. */
    public static boolean holdsAll(Type from, Type to) {
        if (from.isNested() || to.isNested()) {
            return from.equals(to);
        }
        try {
            return Conversions.between(from, Field.optional("value", to), Leniency.ASSIGN, "value")
                    .isSafe();
        } catch (ValidationException noConversion) {
            return false;
        }
    }
}
