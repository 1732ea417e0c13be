package dev.schemas.document;

import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a document calls each type. */
final class TypeNames {
    private TypeNames() {}

    static String of(Type type) {
        if (type instanceof Scalar scalar) {
            return lower(scalar);
        }
        if (type instanceof TimeType time) {
            return lower(time.kind());
        }
        if (type instanceof RowType row) {
            return row.isUnion() ? "union" : "struct";
        }
        if (type instanceof DecimalType) {
            return "decimal";
        }
        return type instanceof EnumType ? "enum" : type instanceof ListType ? "list" : "map";
    }

    static List<String> all() {
        return Stream.concat(
                        Arrays.stream(Scalar.values()).map(TypeNames::lower),
                        Stream.of("time", "date_time", "instant", "decimal", "enum", "list", "map", "struct", "union"))
                .toList();
    }

    static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
