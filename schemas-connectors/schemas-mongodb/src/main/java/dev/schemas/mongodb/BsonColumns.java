package dev.schemas.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.text.JsonForms;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Times;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.bson.BsonType;

/** Makes the vectors of one batch ready to be written a row at a time. A value that BSON cannot hold is reported. */
final class BsonColumns {
    private static final Pattern OBJECT_ID = Pattern.compile("[0-9a-f]{24}");
    private static final byte UUID_BINARY = 4;

    private final BsonOutput out;

    /** Writes one value as an element. */
    private interface Element {
        void write(byte[] key, int row);
    }

    /** Writes the elements of a document. */
    interface Members {
        void write(int row);
    }

    private enum Ids {
        NEVER,
        WHERE_THEY_FIT,
        ALWAYS
    }

    BsonColumns(BsonOutput out) {
        this.out = out;
    }

    Members row(DocumentShape shape, Batch batch, Faults faults) {
        return members(
                shape.rowType(),
                batch.columns(),
                faults,
                column -> shape.objectIds().contains(column)
                        ? Ids.ALWAYS
                        : column.equals(BsonTokens.ID) ? Ids.WHERE_THEY_FIT : Ids.NEVER);
    }

    private Members members(RowType type, List<Vector> columns, Faults faults, Function<String, Ids> ids) {
        if (type.isUnion()) {
            return union(type, columns, faults);
        }
        byte[][] keys = type.columns().stream().map(BsonOutput::key).toArray(byte[][]::new);
        Element[] elements = new Element[keys.length];
        for (int i = 0; i < keys.length; i++) {
            Field field = type.field(i);
            Vector values = columns.get(i);
            Ids choice = ids.apply(field.column());
            Element element = element(field.type(), values, faults.in(field), choice);
            // The server makes up the _id of a document that has none.
            elements[i] = choice == Ids.NEVER || !field.column().equals(BsonTokens.ID)
                    ? element
                    : (key, row) -> {
                        if (!values.isNull(row)) {
                            element.write(key, row);
                        }
                    };
        }
        return row -> {
            for (int i = 0; i < keys.length; i++) {
                elements[i].write(keys[i], row);
            }
        };
    }

    private Members union(RowType type, List<Vector> cases, Faults faults) {
        byte[] typeKey = BsonOutput.key(JsonForms.typeKey(type, null));
        List<Members> all = new ArrayList<>();
        for (int i = 0; i < type.size(); i++) {
            Field choice = type.field(i);
            Vector values = cases.get(i);
            byte[] name = choice.column().getBytes(UTF_8);
            Members fields = JsonForms.isEmptyCase(choice)
                    ? row -> {}
                    : members(
                            (RowType) choice.type(),
                            values.asStructs().children(),
                            faults.in(choice),
                            column -> Ids.NEVER);
            all.add(row -> {
                if (!values.isNull(row)) {
                    out.string(typeKey, name);
                    fields.write(row);
                }
            });
        }
        return row -> all.forEach(choice -> choice.write(row));
    }

    private Element element(Type type, Vector vector, Faults faults, Ids ids) {
        Vector values = vector.flat();
        Element present = type.isNested() ? nested(type, values, faults, ids) : flat(type, values, ids);
        return (key, row) -> {
            if (values.isNull(row)) {
                out.element(BsonType.NULL, key, 0);
                return;
            }
            int start = out.size();
            try {
                present.write(key, row);
            } catch (Misfit misfit) {
                out.truncate(start);
                faults.report(row, misfit);
            }
        };
    }

    private Element nested(Type type, Vector values, Faults faults, Ids ids) {
        if (type instanceof RowType struct) {
            return document(
                    BsonType.DOCUMENT, members(struct, values.asStructs().children(), faults, column -> Ids.NEVER));
        }
        if (type instanceof ListType list) {
            int[] offsets = values.asLists().offsets();
            Element element = element(
                    list.element(), values.asLists().elements(), faults.inElements(offsets, values.size()), ids);
            List<byte[]> indexes = new ArrayList<>();
            return document(BsonType.ARRAY, row -> {
                for (int i = 0; i < offsets[row + 1] - offsets[row]; i++) {
                    if (i == indexes.size()) {
                        indexes.add(BsonOutput.key(Integer.toString(i)));
                    }
                    element.write(indexes.get(i), offsets[row] + i);
                }
            });
        }
        MapType map = (MapType) type;
        MapVector maps = values.asMaps();
        if (map.key().isNested()) {
            RowType entry = JsonForms.entry(Field.required("entry", map), map);
            return nested(new ListType(entry, false), maps.entries(), faults, Ids.NEVER);
        }
        BytesVector keys = TextPrinter.of(Field.required("key", map.key())).print(maps.keys());
        Element value = element(map.value(), maps.values(), faults.inElements(maps.offsets(), maps.size()), Ids.NEVER);
        return document(BsonType.DOCUMENT, row -> {
            for (int i = maps.offsets()[row]; i < maps.offsets()[row + 1]; i++) {
                value.write(BsonOutput.key(keys.string(i)), i);
            }
        });
    }

    private Element document(BsonType type, Members members) {
        return (key, row) -> {
            int start = out.start(type, key);
            members.write(row);
            out.endDocument(start);
        };
    }

    private Element flat(Type type, Vector values, Ids ids) {
        if (type instanceof DecimalType decimal) {
            return (key, row) -> out.decimal(key, Decimals.get(decimal, values, row));
        }
        if (type instanceof TimeType time && time.kind() != TimeType.Kind.TIME) {
            return date(time, values.asLongs());
        }
        if (!(type instanceof Scalar scalar)) {
            return text(TextPrinter.of(Field.optional("value", type)).print(values));
        }
        return switch (scalar) {
            case BOOLEAN ->
                (key, row) -> out.element(BsonType.BOOLEAN, key, 1)
                        .put((byte) values.asLongs().get(row));
            case INT8, INT16, INT32 ->
                (key, row) -> out.element(BsonType.INT32, key, 4)
                        .putInt((int) values.asLongs().get(row));
            case INT64, DURATION ->
                (key, row) -> out.element(BsonType.INT64, key, 8)
                        .putLong(values.asLongs().get(row));
            case FLOAT32, FLOAT64 ->
                (key, row) -> out.element(BsonType.DOUBLE, key, 8)
                        .putDouble(values.asDoubles().get(row));
            case DATE ->
                (key, row) -> out.element(BsonType.DATE_TIME, key, 8)
                        .putLong(values.asLongs().get(row) * BsonValueReader.MILLIS_PER_DAY);
            case BINARY -> (key, row) -> binary(key, (byte) 0, values.asBytes().copy(row));
            case UUID ->
                (key, row) -> binary(
                        key,
                        UUID_BINARY,
                        HexFormat.of().parseHex(values.asBytes().string(row).replace("-", "")));
            case JSON ->
                (key, row) -> JsonToBson.write(out, key, values.asBytes().string(row));
            case TEXT -> ids == Ids.NEVER ? text(values.asBytes()) : objectId(values.asBytes(), ids == Ids.ALWAYS);
            case CHAR, URI, OFFSET_DATE_TIME, YEAR_MONTH -> text(values.asBytes());
        };
    }

    private Element date(TimeType type, LongVector values) {
        long ticksPerMilli = type.ticksPerSecond() / 1000;
        return (key, row) -> {
            long ticks = values.get(row);
            if (ticks % ticksPerMilli != 0) {
                throw new Misfit(
                        Times.value(type, ticks),
                        "is finer than the milliseconds of a BSON date; cut it with truncatedTo(MILLIS) or"
                                + " @Precision(value = 3, truncate = true), or write it as text");
            }
            out.element(BsonType.DATE_TIME, key, 8).putLong(ticks / ticksPerMilli);
        };
    }

    private Element text(BytesVector values) {
        return (key, row) -> out.string(key, values.data(), values.offsets()[row], values.length(row));
    }

    private Element objectId(BytesVector values, boolean always) {
        Element otherwise = text(values);
        return (key, row) -> {
            String text = values.string(row);
            if (OBJECT_ID.matcher(text).matches()) {
                out.element(BsonType.OBJECT_ID, key, 12).put(HexFormat.of().parseHex(text));
            } else if (always) {
                throw new Misfit(text, "is not an ObjectId, which is 24 hexadecimal digits in lower case");
            } else {
                otherwise.write(key, row);
            }
        };
    }

    private void binary(byte[] key, byte subtype, byte[] bytes) {
        out.element(BsonType.BINARY, key, bytes.length + 5)
                .putInt(bytes.length)
                .put(subtype)
                .put(bytes);
    }
}
