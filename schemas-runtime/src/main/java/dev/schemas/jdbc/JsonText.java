package dev.schemas.jdbc;

import dev.schemas.batch.Faults;
import dev.schemas.text.JsonPrinter;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.util.HexFormat;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spells nested values as JSON files do, but for those that the database would change. */
final class JsonText {
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private JsonText() {}

    /** A decimal that a double would change is a string, since MySQL keeps JSON's numbers as doubles. */
    static BytesVector print(Field field, Vector values, Faults faults) {
        Type type = Leaves.mapFields(field, inner -> inner.without(Trait.Format.class))
                .type();
        return JsonPrinter.column(type, values, leaf -> decimals(leaf, DIGITS_OF_A_DOUBLE), faults);
    }

    /** Spells JSON that DuckDB casts to its own nested types. It takes binary values as escapes, not Base64. */
    static BytesVector forDuckDb(Type type, Vector values) {
        JsonPrinter.Strings strings = leaf -> leaf == Scalar.BINARY
                ? bytes -> PostgresText.hex(bytes.asBytes(), "", HexFormat.of().withPrefix("\\x"))
                : decimals(leaf, 0);
        return JsonPrinter.column(type, values, strings, Faults.THROW);
    }

    private static @Nullable Function<Vector, BytesVector> decimals(Type type, int mostBareDigits) {
        return type instanceof DecimalType decimal && decimal.precision() > mostBareDigits
                ? values -> ColumnWriter.print(type, values)
                : null;
    }
}
