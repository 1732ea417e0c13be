package dev.schemas.parquet.internal.layout;

import dev.schemas.document.SchemaDocument;
import dev.schemas.error.ValidationException;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps in the footer the types for which Parquet has no annotation that Spark and Hive accept, such as enums, UUIDs
 * and times of day. Other tools copy a footer's keys into files of another schema, so a type is believed only where
 * the column is stored as it would have been, and its values are still checked.
 */
public final class WrittenTypes {
    /** The footer key, which carries the version of this convention. Its value is a schema document. */
    public static final String KEY = "dev.schemas.types.1";

    private WrittenTypes() {}

    /** Returns the document to store, unless the Parquet schema says all by itself. */
    public static Optional<String> describe(RowType rowType, Shape.Struct stored) {
        RowType bare = (RowType) bare(rowType);
        return bare.equals(stored.type())
                ? Optional.empty()
                : Optional.of(SchemaDocument.write(new TableSchema("rows", bare)));
    }

    /** Gives the columns the types that they had when they were written. */
    public static Shape.Struct restore(Shape.Struct stored, String document) {
        try {
            return (Shape.Struct) restore(stored, SchemaDocument.read(document).rowType());
        } catch (ValidationException e) {
            // The Parquet schema alone still reads every value.
            return stored;
        }
    }

    /** Leaves out Java names, defaults, comments and constraints, which are not for everyone who gets the file. */
    private static Type bare(Type type) {
        if (type instanceof RowType row) {
            return row.map(field -> new Field(
                    field.column(), field.column(), bare(field.type()), field.nullable(), null, cases(field)));
        }
        if (type instanceof ListType list) {
            return new ListType(bare(list.element()), list.elementNullable());
        }
        return type instanceof MapType map
                ? new MapType(bare(map.key()), bare(map.value()), map.valueNullable())
                : type;
    }

    private static List<Trait> cases(Field field) {
        return field.has(Trait.Case.class) ? List.of(new Trait.Case()) : List.of();
    }

    private static Shape restore(Shape shape, Type written) {
        if (shape instanceof Shape.Leaf leaf) {
            return isStoredAs(leaf.field().type(), written) && leaf.storedAs().form() == StoredAs.Form.PLAIN
                    ? leaf.withType(written)
                    : leaf;
        }
        if (shape instanceof Shape.Repeated list && !list.isMap() && written instanceof ListType type) {
            return list.withMembers(List.of(restore(list.element(), type.element())));
        }
        if (shape instanceof Shape.Repeated map && map.isMap() && written instanceof MapType type) {
            return map.withMembers(List.of(
                    restore(map.members().get(0), type.key()),
                    restore(map.members().get(1), type.value())));
        }
        return shape instanceof Shape.Struct struct && written instanceof RowType row
                ? restoreFields(struct, row)
                : shape;
    }

    private static Shape restoreFields(Shape.Struct struct, RowType written) {
        if (written.size() == 0 && struct.type().fields().equals(List.of(SchemaWriter.PLACEHOLDER))) {
            return new Shape.Struct(struct.field().withType(written), struct.depth(), struct.children());
        }
        Map<String, Type> types = new HashMap<>();
        written.fields().forEach(field -> types.put(field.column(), field.type()));
        List<Shape> children = new ArrayList<>();
        for (Shape child : struct.children()) {
            Type type = types.get(child.field().column());
            Shape restored = type == null ? child : restore(child, type);
            if (written.isUnion()
                    && written.columns().equals(struct.type().columns())
                    && restored instanceof Shape.Struct member) {
                restored = new Shape.Struct(member.field().with(new Trait.Case()), member.depth(), member.children());
            }
            children.add(restored);
        }
        return struct.withChildren(children);
    }

    private static boolean isStoredAs(Type stored, Type written) {
        if (stored instanceof TimeType ticks && written instanceof TimeType time) {
            boolean utcClock = ticks.kind() == TimeType.Kind.DATE_TIME && time.kind() == TimeType.Kind.INSTANT;
            return ticks.ticksPerSecond() == time.ticksPerSecond() && (ticks.kind() == time.kind() || utcClock);
        }
        if (stored instanceof EnumType symbols) {
            return written instanceof EnumType named && named.symbols().equals(symbols.symbols());
        }
        if (stored == Scalar.TEXT) {
            return written.isTextual() || (written instanceof TimeType time && time.kind() == TimeType.Kind.TIME);
        }
        return stored == Scalar.INT32
                ? written == Scalar.INT8 || written == Scalar.INT16
                : stored == Scalar.INT64 && written == Scalar.DURATION;
    }
}
