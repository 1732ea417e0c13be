package dev.schemas.avro.internal;

import dev.schemas.error.Messages;
import dev.schemas.parquet.internal.layout.Depth;
import dev.schemas.parquet.internal.layout.LeafTypes;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.StoredAs;
import dev.schemas.parquet.internal.layout.StoredAs.Form;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.TimeType.Kind;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Finds the types of an Avro schema. A union of several types is a struct with one nullable field for each. */
final class AvroShapes {
    private final ReadOptions limits;
    private final Set<String> open = new HashSet<>();
    private int columns;

    private AvroShapes(ReadOptions limits) {
        this.limits = limits;
    }

    /** Returns the shape of the rows. Where they are not records, they are one column named {@code value}. */
    static Shape.Struct of(Schema schema, ReadOptions limits) {
        boolean isRecord = schema.getType() == Schema.Type.RECORD;
        Shape shape = new AvroShapes(limits).shape(schema, "value", false, isRecord ? -1 : 0);
        return isRecord ? (Shape.Struct) shape : Shape.Struct.of(shape.field(), Depth.ROOT, List.of(shape));
    }

    /** Returns the branches of a union that are not null. */
    static List<Schema> branches(Schema union) {
        return union.getTypes().stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
    }

    private Shape shape(Schema schema, String name, boolean nullable, int nesting) {
        Field field = Field.required(name, Scalar.BINARY).withNullable(nullable);
        limits.checkNesting(nesting);
        return switch (schema.getType()) {
            case RECORD -> record(schema, field, nesting + 1);
            case UNION -> union(schema, field.withNullable(schema.isNullable()), nesting);
            case ARRAY ->
                isMap(schema)
                        ? Shape.Repeated.map(field, Depth.ROOT, record(schema.getElementType(), field, nesting + 1))
                        : Shape.Repeated.list(
                                field, Depth.ROOT, shape(schema.getElementType(), name, false, nesting + 1));
            case MAP ->
                Shape.Repeated.map(
                        field,
                        Depth.ROOT,
                        Shape.Struct.of(
                                field,
                                Depth.ROOT,
                                List.of(
                                        shape(Schema.create(Schema.Type.STRING), "key", false, nesting + 1),
                                        shape(schema.getValueType(), "value", false, nesting + 1))));
            default -> leaf(schema, field);
        };
    }

    private static boolean isMap(Schema array) {
        Schema entry = array.getElementType();
        return AvroSchemas.MAP.equals(array.getProp("logicalType"))
                && entry.getType() == Schema.Type.RECORD
                && entry.getFields().size() == 2
                && !entry.getFields().get(0).schema().isNullable();
    }

    private Shape.Struct record(Schema schema, Field field, int nesting) {
        if (!open.add(schema.getFullName())) {
            throw Unreadable.unsupported(
                    "the recursive type " + Messages.quote(schema.getFullName()), "flatten it to a fixed depth");
        }
        // A named type can be used many times, so a short schema can stand for a vast one.
        limits.checkColumns(schema.getFields().isEmpty() ? ++columns : columns);
        List<Shape> children = new ArrayList<>();
        for (Schema.Field member : schema.getFields()) {
            children.add(shape(member.schema(), member.name(), false, nesting));
        }
        open.remove(schema.getFullName());
        return Shape.Struct.of(field, Depth.ROOT, children);
    }

    private Shape union(Schema schema, Field field, int nesting) {
        List<Schema> branches = branches(schema);
        if (branches.size() < 2) {
            return shape(
                    branches.isEmpty() ? Schema.create(Schema.Type.NULL) : branches.get(0),
                    field.name(),
                    field.nullable(),
                    nesting);
        }
        boolean allRecords = branches.stream().allMatch(branch -> branch.getType() == Schema.Type.RECORD);
        boolean namesClash = branches.stream().map(Schema::getName).distinct().count() < branches.size();
        List<Shape> children = new ArrayList<>();
        for (Schema branch : branches) {
            Shape child = shape(branch, namesClash ? branch.getFullName() : branch.getName(), true, nesting + 1);
            children.add(
                    allRecords
                            ? new Shape.Struct(
                                    child.field().with(new Trait.Case()), Depth.ROOT, ((Shape.Struct) child).children())
                            : child);
        }
        return Shape.Struct.of(field, Depth.ROOT, children);
    }

    private Shape leaf(Schema schema, Field field) {
        limits.checkColumns(++columns);
        Physical physical = switch (schema.getType()) {
            case BOOLEAN, NULL -> Physical.BOOLEAN;
            case INT -> Physical.INT32;
            case LONG -> Physical.INT64;
            case FLOAT -> Physical.FLOAT;
            case DOUBLE -> Physical.DOUBLE;
            case FIXED -> Physical.FIXED_LEN_BYTE_ARRAY;
            default -> Physical.BYTE_ARRAY;
        };
        int width = physical == Physical.FIXED_LEN_BYTE_ARRAY ? schema.getFixedSize() : physical.width();
        Type type = type(schema);
        Form form = type instanceof TimeType time && time.digits() == 3 ? Form.MILLIS : Form.PLAIN;
        int scale = 0;
        if (schema.getType() == Schema.Type.NULL) {
            form = Form.NOTHING;
        } else if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            scale = decimal.getScale();
            type = LeafTypes.decimalType(decimal.getPrecision(), scale);
            form = type == Scalar.TEXT ? Form.LONG_DECIMAL : Form.PLAIN;
        }
        Field typed = field.withType(type).withNullable(field.nullable() || form == Form.NOTHING);
        return new Shape.Leaf(typed, Depth.ROOT, columns, List.of(), new StoredAs(physical, width, form, scale));
    }

    private static Type type(Schema schema) {
        return switch (schema.getLogicalType() == null
                ? ""
                : schema.getLogicalType().getName()) {
            case "uuid" -> Scalar.UUID;
            case "date" -> Scalar.DATE;
            case "time-millis" -> new TimeType(Kind.TIME, 3);
            case "time-micros" -> new TimeType(Kind.TIME, 6);
            case "timestamp-millis" -> new TimeType(Kind.INSTANT, 3);
            case "timestamp-micros" -> new TimeType(Kind.INSTANT, 6);
            case "timestamp-nanos" -> new TimeType(Kind.INSTANT, 9);
            case "local-timestamp-millis" -> new TimeType(Kind.DATE_TIME, 3);
            case "local-timestamp-micros" -> new TimeType(Kind.DATE_TIME, 6);
            case "local-timestamp-nanos" -> new TimeType(Kind.DATE_TIME, 9);
            default ->
                switch (schema.getType()) {
                    case BOOLEAN -> Scalar.BOOLEAN;
                    case INT -> Scalar.INT32;
                    case LONG -> Scalar.INT64;
                    case FLOAT -> Scalar.FLOAT32;
                    case DOUBLE -> Scalar.FLOAT64;
                    case ENUM -> new EnumType(schema.getName(), schema.getEnumSymbols());
                    case BYTES, FIXED -> Scalar.BINARY;
                    default -> Scalar.TEXT;
                };
        };
    }
}
