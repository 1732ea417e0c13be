package dev.schemas.avro.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.ListBuilder;
import dev.schemas.vector.LongBuilder;
import dev.schemas.vector.StructBuilder;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;

/** Appends one value, as it is stored, to a builder of its shape's {@link #storedType}. */
interface ValueReader {
    void read(Input in, VectorBuilder into);

    /** Returns a type with the shape's nesting, and longs, doubles and bytes as its leaves. */
    static Type storedType(Shape shape) {
        if (shape instanceof Shape.Leaf leaf) {
            Physical physical = leaf.storedAs().physical();
            return physical.isBytes() ? Scalar.BINARY : physical.isFloating() ? Scalar.FLOAT64 : Scalar.INT64;
        }
        if (shape instanceof Shape.Repeated repeated) {
            return new ListType(storedType(repeated.element()), true);
        }
        List<Field> fields = new ArrayList<>();
        for (Shape child : ((Shape.Struct) shape).children()) {
            fields.add(Field.optional("", storedType(child)));
        }
        return new RowType(fields);
    }

    static ValueReader of(Schema schema) {
        return switch (schema.getType()) {
            case NULL -> (in, into) -> into.appendNull();
            case BOOLEAN -> (in, into) -> ((LongBuilder) into).append(in.readBoolean());
            case INT -> (in, into) -> ((LongBuilder) into).append(in.readInt());
            case LONG -> (in, into) -> ((LongBuilder) into).append(in.readLong());
            case FLOAT -> (in, into) -> ((DoubleBuilder) into).append(in.readFloat());
            case DOUBLE -> (in, into) -> ((DoubleBuilder) into).append(in.readDouble());
            case STRING, BYTES -> (in, into) -> in.readBytes(in.readInt(), (BytesBuilder) into);
            case FIXED -> (in, into) -> in.readBytes(schema.getFixedSize(), (BytesBuilder) into);
            case ENUM -> {
                byte[][] symbols = schema.getEnumSymbols().stream()
                        .map(symbol -> symbol.getBytes(UTF_8))
                        .toArray(byte[][]::new);
                yield (in, into) -> ((BytesBuilder) into).append(symbols[in.readChoice(symbols.length)]);
            }
            case RECORD ->
                struct(schema.getFields().stream().map(Schema.Field::schema).toList());
            case ARRAY -> list(of(schema.getElementType()));
            case MAP -> list(struct(List.of(Schema.create(Schema.Type.STRING), schema.getValueType())));
            case UNION -> union(schema);
        };
    }

    static ValueReader struct(List<Schema> members) {
        ValueReader[] fields = new ValueReader[members.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = of(members.get(i));
        }
        return (in, into) -> {
            StructBuilder structs = (StructBuilder) into;
            for (int i = 0; i < fields.length; i++) {
                fields[i].read(in, structs.child(i));
            }
            structs.endStruct();
        };
    }

    private static ValueReader list(ValueReader element) {
        return (in, into) -> {
            ListBuilder lists = (ListBuilder) into;
            for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
                for (int i = 0; i < count; i++) {
                    element.read(in, lists.elements());
                }
            }
            lists.endList();
        };
    }

    private static ValueReader union(Schema schema) {
        int cases = AvroShapes.branches(schema).size();
        ValueReader[] branches = new ValueReader[schema.getTypes().size()];
        for (int i = 0, chosen = 0; i < branches.length; i++) {
            Schema branch = schema.getTypes().get(i);
            branches[i] =
                    cases < 2 || branch.getType() == Schema.Type.NULL ? of(branch) : oneOf(cases, chosen++, of(branch));
        }
        return (in, into) -> branches[in.readChoice(branches.length)].read(in, into);
    }

    private static ValueReader oneOf(int cases, int chosen, ValueReader reader) {
        return (in, into) -> {
            StructBuilder structs = (StructBuilder) into;
            for (int i = 0; i < cases; i++) {
                if (i == chosen) {
                    reader.read(in, structs.child(i));
                } else {
                    structs.child(i).appendNull();
                }
            }
            structs.endStruct();
        };
    }
}
