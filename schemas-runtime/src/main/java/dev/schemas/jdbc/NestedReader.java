package dev.schemas.jdbc;

import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.ListBuilder;
import dev.schemas.vector.MapBuilder;
import dev.schemas.vector.StructBuilder;
import dev.schemas.vector.VectorBuilder;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the lists, maps and structs that a driver gives as objects. */
final class NestedReader implements CellReader {
    @FunctionalInterface
    private interface Appender {
        void append(VectorBuilder out, Object value) throws SQLException;

        default void appendOrNull(VectorBuilder out, @Nullable Object value) throws SQLException {
            if (value == null) {
                out.appendNull();
            } else {
                append(out, value);
            }
        }
    }

    private final Appender appender;

    NestedReader(Type type) {
        this.appender = appender(type);
    }

    @Override
    public void read(ResultSet rows, int index, VectorBuilder out) throws SQLException {
        appender.appendOrNull(out, rows.getObject(index));
    }

    private static Appender appender(Type type) {
        if (type instanceof ListType list) {
            Appender element = appender(list.element());
            return (out, value) -> {
                ListBuilder lists = (ListBuilder) out;
                for (Object member : (Object[]) ((Array) value).getArray()) {
                    element.appendOrNull(lists.elements(), member);
                }
                lists.endList();
            };
        }
        if (type instanceof MapType map) {
            Appender key = appender(map.key());
            Appender member = appender(map.value());
            return (out, value) -> {
                MapBuilder maps = (MapBuilder) out;
                for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                    key.append(maps.keys(), entry.getKey());
                    member.appendOrNull(maps.values(), entry.getValue());
                }
                maps.endMap();
            };
        }
        if (type instanceof RowType row) {
            List<Appender> members =
                    row.fields().stream().map(field -> appender(field.type())).toList();
            return (out, value) -> {
                StructBuilder structs = (StructBuilder) out;
                Object[] values = ((Struct) value).getAttributes();
                for (int i = 0; i < members.size(); i++) {
                    members.get(i).appendOrNull(structs.child(i), values[i]);
                }
                structs.endStruct();
            };
        }
        if (type == Scalar.BINARY) {
            return (out, value) -> ((BytesBuilder) out)
                    .append(value instanceof Blob blob ? blob.getBytes(1, (int) blob.length()) : (byte[]) value);
        }
        BiConsumer<VectorBuilder, String> parser = CellReaders.parser(Field.optional("value", type));
        return (out, value) ->
                parser.accept(out, value instanceof BigDecimal exact ? exact.toPlainString() : value.toString());
    }
}
