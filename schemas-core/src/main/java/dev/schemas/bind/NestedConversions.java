package dev.schemas.bind;

import dev.schemas.batch.Faults;
import dev.schemas.error.Messages;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Conversions of structs, lists and maps, which bind what is inside as a row's fields are bound. */
final class NestedConversions {
    private NestedConversions() {}

    static @Nullable Conversion between(Type from, Field to, Leniency leniency, String place) {
        if (from instanceof RowType source && to.type() instanceof RowType target) {
            return structs(source, target, leniency, place);
        }
        if (from instanceof ListType source && to.type() instanceof ListType target) {
            FieldBinder element = member(
                    source.element(),
                    source.elementNullable(),
                    to,
                    target.element(),
                    target.elementNullable(),
                    leniency,
                    place);
            Conversion conversion = (column, faults) -> {
                ListVector lists = column.asLists();
                Vector elements =
                        element.apply(lists.elements(), null, faults.inElements(lists.offsets(), lists.size()));
                return new ListVector(lists.size(), lists.offsets(), elements, lists.nulls());
            };
            return conversion.safeIf(element.isSafe());
        }
        if (from instanceof MapType source && to.type() instanceof MapType target) {
            FieldBinder key = member(source.key(), false, to, target.key(), false, leniency, place);
            FieldBinder value = member(
                    source.value(),
                    source.valueNullable(),
                    to,
                    target.value(),
                    target.valueNullable(),
                    leniency,
                    place);
            Conversion conversion = (column, faults) -> {
                MapVector maps = column.asMaps();
                Faults inside = faults.inElements(maps.offsets(), maps.size());
                Vector keys = key.apply(maps.keys(), null, inside);
                if (!key.isSafe()) {
                    checkDistinct(target.key(), keys, maps, faults);
                }
                return new MapVector(
                        maps.size(), maps.offsets(), keys, value.apply(maps.values(), null, inside), maps.nulls());
            };
            return conversion.safeIf(key.isSafe() && value.isSafe());
        }
        return null;
    }

    /** Binds elements, keys or values, which take the spelling and rounding of the field that holds them. */
    private static FieldBinder member(
            Type from, boolean fromNullable, Field holder, Type to, boolean nullable, Leniency leniency, String place) {
        return FieldBinder.of(from, fromNullable, holder.member(to, nullable), leniency, place + "[]");
    }

    private static void checkDistinct(Type type, Vector keys, MapVector maps, Faults faults) {
        for (int row = 0; row < maps.size(); row++) {
            Set<@Nullable String> seen = new HashSet<>();
            for (int i = maps.offsets()[row]; i < maps.offsets()[row + 1]; i++) {
                String key = TextPrinter.show(type, keys, i);
                if (!seen.add(key)) {
                    faults.report(row, key, "is a key of the map twice");
                }
            }
        }
    }

    private static Conversion structs(RowType source, RowType target, Leniency leniency, String place) {
        ColumnMatch match = ColumnMatch.of(place, source.columns(), target);
        match.requirePresent(place);
        List<FieldBinder> binders = new ArrayList<>();
        for (int i = 0; i < target.size(); i++) {
            Field stored = match.columnOf(i) < 0 ? null : source.field(match.columnOf(i));
            binders.add(
                    stored == null
                            ? FieldBinder.absent(target.field(i))
                            : FieldBinder.of(
                                    stored.type(),
                                    stored.nullable(),
                                    target.field(i),
                                    leniency,
                                    place + "." + stored.column()));
        }
        Conversion conversion = (column, faults) -> {
            StructVector structs = column.asStructs();
            List<Vector> children = new ArrayList<>();
            for (int i = 0; i < target.size(); i++) {
                Field field = target.field(i);
                children.add(
                        match.columnOf(i) < 0
                                ? binders.get(i)
                                        .defaults(structs.size(), faults.in(field))
                                        .withNulls(structs.nulls())
                                : binders.get(i)
                                        .apply(structs.child(match.columnOf(i)), structs.nulls(), faults.in(field)));
            }
            StructVector bound = new StructVector(structs.size(), children, structs.nulls());
            if (target.isUnion()) {
                checkOneCase(target, bound, faults);
            }
            return bound;
        };
        boolean casesProven = !target.isUnion()
                || (source.isUnion() && match.unmatchedColumns().isEmpty());
        return conversion.safeIf(casesProven && binders.stream().allMatch(FieldBinder::isSafe));
    }

    private static void checkOneCase(RowType union, StructVector values, Faults faults) {
        for (int row = 0; row < values.size(); row++) {
            int present = 0;
            for (Vector child : values.children()) {
                present += child.isNull(row) ? 0 : 1;
            }
            if (present != 1 && !values.isNull(row)) {
                faults.report(
                        row,
                        null,
                        "must have exactly one of the cases " + Messages.list(union.columns()) + ", but has "
                                + present);
            }
        }
    }
}
