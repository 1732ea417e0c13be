package dev.schemas.avro.internal;

import dev.schemas.batch.Batch;
import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** Encodes the rows of a batch by the schema that {@link AvroSchemas} gives their type. */
final class RowEncoder {
    private interface Column {
        void write(int row) throws IOException;
    }

    private final Encoder out;

    private RowEncoder(Encoder out) {
        this.out = out;
    }

    static byte[] encode(RowType type, Schema schema, Batch batch) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, null);
        Column rows = new RowEncoder(out).struct(type, schema, new StructVector(batch.size(), batch.columns(), null));
        try {
            for (int row = 0; row < batch.size(); row++) {
                rows.write(row);
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private Column member(Type type, Schema schema, Vector vector, String name) {
        boolean nullable = schema.isNullable();
        boolean[] nulls = vector.nulls();
        Column present;
        if (AvroSchemas.isUnion(type)) {
            present = union((RowType) type, schema, vector.asStructs(), name);
        } else if (nullable) {
            Column value = value(type, schema.getTypes().get(1), vector, name);
            present = row -> {
                out.writeIndex(1);
                value.write(row);
            };
        } else {
            present = value(type, schema, vector, name);
        }
        return nulls == null
                ? present
                : row -> {
                    if (!nulls[row]) {
                        present.write(row);
                    } else if (nullable) {
                        out.writeIndex(0);
                    } else {
                        throw new DataException(
                                "column " + Messages.quote(name) + " is required, but a row holds null in it");
                    }
                };
    }

    private Column union(RowType type, Schema schema, StructVector values, String name) {
        int first = schema.isNullable() ? 1 : 0;
        Column[] cases = new Column[type.size()];
        Arrays.setAll(cases, i -> value(type.field(i).type(), schema.getTypes().get(first + i), values.child(i), name));
        return row -> {
            for (int i = 0; i < cases.length; i++) {
                if (!values.child(i).isNull(row)) {
                    out.writeIndex(first + i);
                    cases[i].write(row);
                    return;
                }
            }
            throw new DataException("column " + Messages.quote(name) + " is a union, but a row has none of its cases");
        };
    }

    private Column value(Type type, Schema schema, Vector vector, String name) {
        Vector flat = vector.flat();
        return switch (schema.getType()) {
            case BOOLEAN -> row -> out.writeBoolean(((LongVector) flat).get(row) != 0);
            case INT, LONG -> row -> out.writeLong(((LongVector) flat).get(row));
            case FLOAT -> row -> out.writeFloat((float) ((DoubleVector) flat).get(row));
            case DOUBLE -> row -> out.writeDouble(((DoubleVector) flat).get(row));
            case ENUM -> row -> out.writeEnum(schema.getEnumOrdinal(((BytesVector) flat).string(row)));
            case RECORD -> struct((RowType) type, schema, flat.asStructs());
            case ARRAY, MAP -> items(type, schema, flat, name);
            default -> {
                if (type instanceof DecimalType decimal) {
                    yield row -> out.writeBytes(
                            Decimals.get(decimal, flat, row).unscaledValue().toByteArray());
                }
                BytesVector text = flat instanceof BytesVector bytes
                        ? bytes
                        : TextPrinter.of(Field.optional(name, type)).print(flat).asBytes();
                yield row -> out.writeBytes(text.data(), text.offsets()[row], text.length(row));
            }
        };
    }

    private Column struct(RowType type, Schema schema, StructVector values) {
        Column[] fields = new Column[type.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = member(
                    type.field(i).type(),
                    schema.getFields().get(i).schema(),
                    values.child(i),
                    type.field(i).column());
        }
        return row -> {
            for (Column field : fields) {
                field.write(row);
            }
        };
    }

    /** Arrays and maps are encoded alike. */
    private Column items(Type type, Schema schema, Vector values, String name) {
        ListVector lists = values instanceof MapVector maps ? maps.entries() : values.asLists();
        Column item = type instanceof MapType map
                ? entry(map, schema, values.asMaps(), name)
                : member(((ListType) type).element(), schema.getElementType(), lists.elements(), name);
        int[] offsets = lists.offsets();
        return row -> {
            out.setItemCount(offsets[row + 1] - offsets[row]);
            for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                item.write(i);
            }
            out.writeArrayEnd();
        };
    }

    private Column entry(MapType type, Schema schema, MapVector maps, String name) {
        boolean pairs = schema.getType() == Schema.Type.ARRAY;
        Column key = member(
                type.key(),
                pairs ? schema.getElementType().getField("key").schema() : Schema.create(Schema.Type.STRING),
                maps.keys(),
                name);
        Column value = member(
                type.value(),
                pairs ? schema.getElementType().getField("value").schema() : schema.getValueType(),
                maps.values(),
                name);
        return i -> {
            key.write(i);
            value.write(i);
        };
    }
}
