package dev.schemas.testing;

import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** A format under test, and what its author says that it cannot hold. */
record Subject(String extension, Predicate<Type> refusedTypes, BiPredicate<Type, Object> refusedValues, int seeds) {
    /** Tells whether the format takes rows of a type, in a file whose name ends in {@code suffix} after the extension. */
    boolean accepts(RowType type, String suffix) {
        DataFile file = new DataFile("a." + extension + suffix);
        try {
            file.format().checkWritable(file, type);
            return true;
        } catch (ValidationException refused) {
            return false;
        }
    }

    boolean accepts(Field field) {
        return accepts(RowType.of(field), "");
    }

    /** Tells whether a type, or one inside it, is said to be refused. */
    boolean shouldRefuse(Type type) {
        return refusedTypes.test(type)
                || (type instanceof ListType list && shouldRefuse(list.element()))
                || (type instanceof MapType map && (shouldRefuse(map.key()) || shouldRefuse(map.value())))
                || (type instanceof RowType row && row.fields().stream().anyMatch(field -> shouldRefuse(field.type())));
    }

    RandomData random(long seed) {
        return new RandomData(seed, refusedTypes.negate(), refusedValues.negate());
    }

    /** Returns a random row type, less the fields that the format refuses. */
    RowType randomType(RandomData random) {
        List<Field> fields = new ArrayList<>();
        for (int tries = 0; fields.size() < 2; tries++) {
            if (tries == 1000) {
                throw new AssertionError("the format refuses every field");
            }
            random.rowType(3).fields().stream().filter(this::accepts).forEach(fields::add);
        }
        return new RowType(fields);
    }
}
