package dev.schemas.jdbc;

import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Vector;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Values as PostgreSQL reads them from text. */
final class PostgresText {
    private PostgresText() {}

    static BytesVector print(Type type, Vector values) {
        if (type instanceof ListType list) {
            return arrays(list, values.asLists());
        }
        return type == Scalar.BINARY ? hex(values.asBytes(), "\\x", HexFormat.of()) : ColumnWriter.print(type, values);
    }

    static BytesVector hex(BytesVector values, String prefix, HexFormat format) {
        BytesBuilder out = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                out.appendNull();
            } else {
                out.append(prefix + format.formatHex(values.data(), values.offsets()[row], values.offsets()[row + 1]));
            }
        }
        return out.build();
    }

    private static BytesVector arrays(ListType type, ListVector lists) {
        BytesVector elements = print(type.element(), lists.elements());
        BytesBuilder out = new BytesBuilder(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            if (lists.isNull(row)) {
                out.appendNull();
                continue;
            }
            StringJoiner array = new StringJoiner(",", "{", "}");
            for (int i = lists.offsets()[row]; i < lists.offsets()[row + 1]; i++) {
                array.add(
                        elements.isNull(i)
                                ? "NULL"
                                : '"' + elements.string(i).replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            }
            out.append(array.toString());
        }
        return out.build();
    }
}
