package dev.schemas.jdbc;

import dev.schemas.batch.Faults;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.function.UnaryOperator;

/** Reaches the types and values that are not nested, at any depth. */
final class Leaves {
    @FunctionalInterface
    interface Visitor {
        void visit(Type type, Vector values, Faults faults);
    }

    private Leaves() {}

    /** Returns a type of the same shape, with each leaf changed, every member nullable and no traits. */
    static Type map(Type type, UnaryOperator<Type> change) {
        if (type instanceof ListType list) {
            return new ListType(map(list.element(), change), true);
        }
        if (type instanceof MapType map) {
            return new MapType(map(map.key(), change), map(map.value(), change), true);
        }
        if (type instanceof RowType row) {
            return row.map(field -> Field.optional(field.column(), map(field.type(), change)));
        }
        return change.apply(type);
    }

    /** Returns a field in which it, and every field inside it, is changed. */
    static Field mapFields(Field field, UnaryOperator<Field> change) {
        return change.apply(field.withType(inside(field.type(), change)));
    }

    private static Type inside(Type type, UnaryOperator<Field> change) {
        if (type instanceof ListType list) {
            return new ListType(inside(list.element(), change), list.elementNullable());
        }
        if (type instanceof MapType map) {
            return new MapType(inside(map.key(), change), inside(map.value(), change), map.valueNullable());
        }
        return type instanceof RowType row ? row.map(field -> mapFields(field, change)) : type;
    }

    /** Tells whether a field, or one inside it, has a trait. */
    static boolean has(Field field, Class<? extends Trait> kind) {
        return !mapFields(field, inner -> inner.without(kind)).equals(field);
    }

    static void visit(Type type, Vector values, Faults faults, Visitor visitor) {
        if (type instanceof ListType list) {
            ListVector lists = values.asLists();
            visit(list.element(), lists.elements(), faults.inElements(lists.offsets(), lists.size()), visitor);
        } else if (type instanceof MapType map) {
            MapVector maps = values.asMaps();
            Faults inside = faults.inElements(maps.offsets(), maps.size());
            visit(map.key(), maps.keys(), inside, visitor);
            visit(map.value(), maps.values(), inside, visitor);
        } else if (type instanceof RowType row) {
            StructVector structs = values.asStructs();
            for (int i = 0; i < row.size(); i++) {
                visit(row.field(i).type(), structs.child(i), faults, visitor);
            }
        } else {
            visitor.visit(type, values.flat(), faults);
        }
    }
}
