package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.ddl.Widening;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the row type that holds the rows of several files, whose schemas may be versions of one another. */
public final class CommonType {
    private @Nullable RowType common;

    /**
     * Adds a file's fields: those that some files lack become optional, and types widen.
     *
     * @throws ValidationException if no type holds a column's values in all files
     */
    public void add(String file, RowType type) {
        common = common == null || common.equals(type) ? type : rows(common, type, file + ": column ", "");
    }

    public RowType rowType() {
        return requireNonNull(common);
    }

    private static RowType rows(RowType earlier, RowType later, String place, String parent) {
        ColumnMatch match = ColumnMatch.of(place + parent, later.columns(), earlier);
        List<Field> fields = new ArrayList<>();
        BitSet matched = new BitSet();
        for (int i = 0; i < earlier.size(); i++) {
            Field field = earlier.field(i);
            if (match.columnOf(i) < 0) {
                fields.add(field.withNullable(true));
            } else {
                Field other = later.field(match.columnOf(i));
                matched.set(match.columnOf(i));
                fields.add(field.withType(types(field.type(), other.type(), place, parent + field.column()))
                        .withNullable(field.nullable() || other.nullable()));
            }
        }
        IntStream.range(0, later.size())
                .filter(i -> !matched.get(i))
                .forEach(i -> fields.add(later.field(i).withNullable(true)));
        return new RowType(fields);
    }

    private static Type types(Type earlier, Type later, String place, String path) {
        if (earlier instanceof RowType first
                && later instanceof RowType second
                && first.isUnion() == second.isUnion()) {
            return rows(first, second, place, path + ".");
        }
        if (earlier instanceof ListType first && later instanceof ListType second) {
            return new ListType(
                    types(first.element(), second.element(), place, path),
                    first.elementNullable() || second.elementNullable());
        }
        if (earlier instanceof MapType first && later instanceof MapType second) {
            return new MapType(
                    types(first.key(), second.key(), place, path),
                    types(first.value(), second.value(), place, path),
                    first.valueNullable() || second.valueNullable());
        }
        return candidates(earlier, later)
                .filter(type -> holds(earlier, type) && holds(later, type))
                .findFirst()
                .orElseThrow(() -> new ValidationException(place + Messages.quote(path) + " is " + later + ", but "
                        + earlier + " in an earlier file, and no type holds both exactly; give the read a schema"));
    }

    /** Microseconds reach further than nanoseconds, but a time that is out of reach is a bad row and not a wrong one. */
    private static boolean holds(Type from, Type to) {
        if (from instanceof TimeType time && to instanceof TimeType finer) {
            return time.kind() == finer.kind() && time.digits() <= finer.digits();
        }
        return Widening.holdsAll(from, to);
    }

    private static Stream<Type> candidates(Type earlier, Type later) {
        List<Type> types = new ArrayList<>(List.of(earlier, later));
        if (isExact(earlier) && isExact(later)) {
            DecimalType first = DecimalType.holding(earlier);
            DecimalType second = DecimalType.holding(later);
            int scale = Math.max(first.scale(), second.scale());
            int whole = Math.max(first.precision() - first.scale(), second.precision() - second.scale());
            types.add(new DecimalType(Math.min(DecimalType.MAX_PRECISION, whole + scale), scale));
        }
        types.addAll(List.of(Scalar.FLOAT64, Scalar.TEXT));
        return types.stream();
    }

    private static boolean isExact(Type type) {
        return type.isInteger() || type instanceof DecimalType;
    }
}
