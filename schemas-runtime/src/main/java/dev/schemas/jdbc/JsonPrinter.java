package dev.schemas.jdbc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.schemas.error.DataException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Spells nested values as JSON: lists as arrays, structs and maps as objects, and a map with nested keys as an array of
 * pairs. A number that a reader's double would change is a string.
 */
final class JsonPrinter {
    private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator(null);
    private static final int DIGITS_OF_A_DOUBLE = 15;

    @FunctionalInterface
    private interface Node {
        void write(JsonGenerator json, int row) throws IOException;
    }

    private final boolean forDuckDb;

    private JsonPrinter(boolean forDuckDb) {
        this.forDuckDb = forDuckDb;
    }

    static BytesVector print(Type type, Vector values) {
        return new JsonPrinter(false).column(type, values);
    }

    /** Spells JSON that DuckDB casts to its own nested types. It takes binary values as escapes, not Base64. */
    static BytesVector forDuckDb(Type type, Vector values) {
        return new JsonPrinter(true).column(type, values);
    }

    private BytesVector column(Type type, Vector values) {
        Node root = node(type, values);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        int[] offsets = new int[values.size() + 1];
        try (JsonGenerator json = JSON.createGenerator(text)) {
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    root.write(json, row);
                }
                offsets[row + 1] = text.size() + json.getOutputBuffered();
            }
        } catch (IOException e) {
            throw new DataException("a nested value cannot be written as JSON: " + e.getMessage(), e);
        }
        return new BytesVector(
                values.size(), text.toByteArray(), offsets, values.flat().nulls());
    }

    private Node node(Type type, Vector values) {
        Node present = present(type, values);
        return (json, row) -> {
            if (values.isNull(row)) {
                json.writeNull();
            } else {
                present.write(json, row);
            }
        };
    }

    private Node present(Type type, Vector values) {
        if (type instanceof ListType list) {
            ListVector lists = values.asLists();
            return array(lists.offsets(), node(list.element(), lists.elements()));
        }
        if (type instanceof MapType map) {
            return map(map, values.asMaps());
        }
        if (type instanceof RowType struct) {
            StructVector structs = values.asStructs();
            List<Node> members = IntStream.range(0, struct.size())
                    .mapToObj(i -> node(struct.field(i).type(), structs.child(i)))
                    .toList();
            return (json, row) -> {
                json.writeStartObject();
                for (int i = 0; i < members.size(); i++) {
                    json.writeFieldName(struct.field(i).column());
                    members.get(i).write(json, row);
                }
                json.writeEndObject();
            };
        }
        BytesVector text = text(type, values);
        IntPredicate bare = bare(type, values);
        return (json, row) -> {
            if (bare.test(row)) {
                json.writeRawValue(text.string(row));
            } else {
                json.writeUTF8String(text.data(), text.offsets()[row], text.length(row));
            }
        };
    }

    private IntPredicate bare(Type type, Vector values) {
        if (type.isFloating()) {
            DoubleVector numbers = values.asDoubles();
            return row -> Double.isFinite(numbers.get(row));
        }
        boolean bare = type.isInteger()
                || type == Scalar.BOOLEAN
                || type == Scalar.JSON
                || (type instanceof DecimalType decimal && decimal.precision() <= DIGITS_OF_A_DOUBLE && !forDuckDb);
        return row -> bare;
    }

    private BytesVector text(Type type, Vector values) {
        return forDuckDb && type == Scalar.BINARY
                ? PostgresText.hex(values.asBytes(), "", HexFormat.of().withPrefix("\\x"))
                : ColumnWriter.print(type, values);
    }

    private Node map(MapType type, MapVector maps) {
        Node value = node(type.value(), maps.values());
        if (type.key().isNested()) {
            Node key = node(type.key(), maps.keys());
            return array(maps.offsets(), (json, entry) -> {
                json.writeStartArray();
                key.write(json, entry);
                value.write(json, entry);
                json.writeEndArray();
            });
        }
        BytesVector keys = text(type.key(), maps.keys());
        return (json, row) -> {
            json.writeStartObject();
            for (int entry = maps.offsets()[row]; entry < maps.offsets()[row + 1]; entry++) {
                json.writeFieldName(keys.string(entry));
                value.write(json, entry);
            }
            json.writeEndObject();
        };
    }

    private static Node array(int[] offsets, Node element) {
        return (json, row) -> {
            json.writeStartArray();
            for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                element.write(json, i);
            }
            json.writeEndArray();
        };
    }
}
