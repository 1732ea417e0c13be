package dev.schemas.avro.internal;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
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
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Spells a row type as an Avro schema. A nested type is named after its column, in the namespace of its parent. */
public final class AvroSchemas {
    /** The logical type by which Iceberg and others mark an array of keys and values as a map. */
    static final String MAP = "map";

    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    /** Names match whatever separates their words, so such a column reads back under its own name. */
    private static final Pattern SEPARATOR = Pattern.compile("[ .-]");

    private AvroSchemas() {}

    /**
     * Returns the schema of a record.
     *
     * @throws ValidationException if Avro does not allow a column's name
     */
    public static Schema of(String place, TableSchema table) {
        try {
            return record(table.rowType(), NAME.matcher(table.name()).matches() ? table.name() : "row", null);
        } catch (AvroRuntimeException e) {
            throw new ValidationException(place + ": " + e.getMessage() + "; rename the column", e);
        }
    }

    private static Schema record(RowType type, String name, @Nullable String namespace) {
        String inside = namespace == null ? name : namespace + "." + name;
        List<Schema.Field> fields = new ArrayList<>();
        for (Field field : type.fields()) {
            String comment =
                    field.trait(Trait.Comment.class).map(Trait.Comment::text).orElse(null);
            Schema schema = member(field.type(), field.nullable(), name(field), inside);
            fields.add(new Schema.Field(
                    name(field), schema, comment, field.nullable() ? Schema.Field.NULL_DEFAULT_VALUE : null));
        }
        return Schema.createRecord(name, null, namespace, false, fields);
    }

    private static Schema member(Type type, boolean nullable, String name, String namespace) {
        List<Schema> branches = new ArrayList<>(nullable ? List.of(Schema.create(Schema.Type.NULL)) : List.of());
        if (isUnion(type)) {
            ((RowType) type)
                    .fields()
                    .forEach(field -> branches.add(value(field.type(), name(field), namespace + "." + name)));
        } else {
            branches.add(value(type, name, namespace));
        }
        return branches.size() == 1 ? branches.get(0) : Schema.createUnion(branches);
    }

    /** Tells whether a type is written as a union. One of a single case would read back as that case alone. */
    static boolean isUnion(Type type) {
        return type instanceof RowType row && row.isUnion() && row.size() > 1;
    }

    private static Schema value(Type type, String name, String namespace) {
        // Avro takes these names for the primitive types, in any namespace.
        String typeName = name.matches("null|boolean|int|long|float|double|bytes|string") ? name + "_" : name;
        if (type instanceof RowType row) {
            return record(row, typeName, namespace);
        }
        if (type instanceof ListType list) {
            return Schema.createArray(member(list.element(), list.elementNullable(), name, namespace));
        }
        if (type instanceof MapType map) {
            if (map.key().isTextual()) {
                return Schema.createMap(member(map.value(), map.valueNullable(), name, namespace));
            }
            RowType entry = RowType.of(
                    Field.required("key", map.key()),
                    Field.required("value", map.value()).withNullable(map.valueNullable()));
            Schema pairs = Schema.createArray(record(entry, typeName, namespace));
            pairs.addProp("logicalType", MAP);
            return pairs;
        }
        if (type instanceof EnumType choices && choices.symbols().stream().allMatch(NAME.asMatchPredicate())) {
            return Schema.createEnum(typeName, null, namespace, choices.symbols());
        }
        if (type instanceof DecimalType decimal) {
            return LogicalTypes.decimal(decimal.precision(), decimal.scale())
                    .addToSchema(Schema.create(Schema.Type.BYTES));
        }
        return type instanceof TimeType time
                ? time(time)
                : scalar(type instanceof Scalar scalar ? scalar : Scalar.TEXT);
    }

    private static Schema time(TimeType type) {
        boolean nanos = type.digits() > 6;
        Schema ticks = Schema.create(Schema.Type.LONG);
        return switch (type.kind()) {
            case TIME -> nanos ? scalar(Scalar.TEXT) : LogicalTypes.timeMicros().addToSchema(ticks);
            case DATE_TIME ->
                (nanos ? LogicalTypes.localTimestampNanos() : LogicalTypes.localTimestampMicros()).addToSchema(ticks);
            case INSTANT -> (nanos ? LogicalTypes.timestampNanos() : LogicalTypes.timestampMicros()).addToSchema(ticks);
        };
    }

    private static Schema scalar(Scalar type) {
        return switch (type) {
            case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case INT8, INT16, INT32 -> Schema.create(Schema.Type.INT);
            case INT64, DURATION -> Schema.create(Schema.Type.LONG);
            case FLOAT32 -> Schema.create(Schema.Type.FLOAT);
            case FLOAT64 -> Schema.create(Schema.Type.DOUBLE);
            case BINARY -> Schema.create(Schema.Type.BYTES);
            case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case UUID -> LogicalTypes.uuid().addToSchema(Schema.create(Schema.Type.STRING));
            default -> Schema.create(Schema.Type.STRING);
        };
    }

    private static String name(Field field) {
        String name = SEPARATOR.matcher(field.column()).replaceAll("_");
        if (!NAME.matcher(name).matches()) {
            throw new AvroRuntimeException("Avro does not allow the name " + Messages.quote(field.column())
                    + ", but only ASCII letters, _ and, after the first, digits");
        }
        return name;
    }
}
