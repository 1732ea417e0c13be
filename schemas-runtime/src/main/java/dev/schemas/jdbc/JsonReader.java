package dev.schemas.jdbc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.ListBuilder;
import dev.schemas.vector.MapBuilder;
import dev.schemas.vector.StructBuilder;
import dev.schemas.vector.VectorBuilder;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Reads a JSON column into the shape of a nested field. Single values stay text, which binding then converts. */
final class JsonReader implements CellReader {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Appends the value at which the parser stands. */
    @FunctionalInterface
    private interface Node {
        void append(JsonParser json, VectorBuilder out) throws IOException;
    }

    private final Node root;

    JsonReader(Type declared) {
        this.root = node(declared);
    }

    static Type storedType(Type declared) {
        return Leaves.map(declared, leaf -> leaf == Scalar.BINARY || leaf == Scalar.JSON ? leaf : Scalar.TEXT);
    }

    @Override
    public void read(ResultSet rows, int index, VectorBuilder out) throws SQLException {
        String text = rows.getString(index);
        if (text == null) {
            out.appendNull();
            return;
        }
        try (JsonParser json = JSON.createParser(text)) {
            if (json.nextToken() == null) {
                throw new Misfit(null, "is empty, which is not JSON");
            }
            root.append(json, out);
            if (json.nextToken() != null) {
                throw new Misfit(null, "is not exactly one JSON value");
            }
        } catch (IOException e) {
            throw new Misfit(null, "is not valid JSON");
        }
    }

    private static Node node(Type type) {
        return node(type, true);
    }

    private static Node node(Type type, boolean nullable) {
        Node present = present(type);
        return (json, out) -> {
            if (json.hasToken(JsonToken.VALUE_NULL) && (nullable || type != Scalar.JSON)) {
                out.appendNull();
            } else {
                present.append(json, out);
            }
        };
    }

    private static Node present(Type type) {
        if (type instanceof ListType list) {
            Node element = node(list.element(), list.elementNullable());
            return (json, out) -> {
                expect(json, JsonToken.START_ARRAY, "an array");
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    element.append(json, ((ListBuilder) out).elements());
                }
                ((ListBuilder) out).endList();
            };
        }
        if (type instanceof MapType map) {
            return map.key().isNested() ? pairs(map) : entries(map);
        }
        if (type instanceof RowType row) {
            return struct(row);
        }
        if (type == Scalar.JSON) {
            return (json, out) -> {
                StringWriter text = new StringWriter();
                try (JsonGenerator copy = JSON.createGenerator(text)) {
                    copy.copyCurrentStructureExact(json);
                }
                ((BytesBuilder) out).append(text.toString());
            };
        }
        BiConsumer<VectorBuilder, String> leaf = leaf(type);
        return (json, out) -> {
            if (json.currentToken().isStructStart()) {
                throw new Misfit(null, "has an array or object where a " + type + " belongs");
            }
            leaf.accept(out, json.getText());
        };
    }

    private static BiConsumer<VectorBuilder, String> leaf(Type type) {
        return CellReaders.parser(Field.optional("value", storedType(type)));
    }

    private static Node entries(MapType map) {
        BiConsumer<VectorBuilder, String> key = leaf(map.key());
        Node value = node(map.value(), map.valueNullable());
        return (json, out) -> {
            expect(json, JsonToken.START_OBJECT, "an object");
            MapBuilder maps = (MapBuilder) out;
            Set<String> seen = new HashSet<>();
            while (json.nextToken() != JsonToken.END_OBJECT) {
                if (!seen.add(json.currentName())) {
                    throw new Misfit(null, "has a key twice");
                }
                key.accept(maps.keys(), json.currentName());
                json.nextToken();
                value.append(json, maps.values());
            }
            maps.endMap();
        };
    }

    private static Node pairs(MapType map) {
        Node key = present(map.key());
        Node value = node(map.value(), map.valueNullable());
        return (json, out) -> {
            expect(json, JsonToken.START_ARRAY, "an array of pairs");
            MapBuilder maps = (MapBuilder) out;
            while (json.nextToken() != JsonToken.END_ARRAY) {
                expect(json, JsonToken.START_ARRAY, "a pair");
                json.nextToken();
                key.append(json, maps.keys());
                if (json.nextToken() == JsonToken.END_ARRAY) {
                    throw new Misfit(null, "has a key with no value");
                }
                value.append(json, maps.values());
                json.nextToken();
                expect(json, JsonToken.END_ARRAY, "the end of a pair");
            }
            maps.endMap();
        };
    }

    private static Node struct(RowType row) {
        List<Node> members = row.fields().stream()
                .map(field -> node(field.type(), field.nullable()))
                .toList();
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> similar = new HashMap<>();
        for (int i = 0; i < row.size(); i++) {
            exact.put(row.field(i).column(), i);
            similar.put(Names.matchKey(row.field(i).column()), i);
            for (String former : row.field(i)
                    .trait(Trait.RenamedFrom.class)
                    .map(Trait.RenamedFrom::columns)
                    .orElse(List.of())) {
                similar.putIfAbsent(Names.matchKey(former), i);
            }
        }
        return (json, out) -> {
            expect(json, JsonToken.START_OBJECT, "an object");
            StructBuilder structs = (StructBuilder) out;
            while (json.nextToken() != JsonToken.END_OBJECT) {
                String name = json.currentName();
                Integer index = exact.containsKey(name) ? exact.get(name) : similar.get(Names.matchKey(name));
                json.nextToken();
                if (index == null) {
                    json.skipChildren();
                } else if (structs.child(index).size() > structs.size()) {
                    throw new Misfit(
                            null,
                            "has two values for "
                                    + Messages.quote(row.field(index).column()));
                } else {
                    members.get(index).append(json, structs.child(index));
                }
            }
            for (int i = 0; i < row.size(); i++) {
                if (structs.child(i).size() == structs.size()) {
                    structs.child(i).appendNull();
                }
            }
            structs.endStruct();
        };
    }

    private static void expect(JsonParser json, JsonToken token, String what) {
        if (!json.hasToken(token)) {
            throw new Misfit(null, "has other JSON where " + what + " belongs");
        }
    }
}
