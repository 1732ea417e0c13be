package dev.schemas.avro.internal;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.bind.Conversion;
import dev.schemas.io.ScanRequest;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.read.MapKeys;
import dev.schemas.parquet.internal.read.StoredValues;
import dev.schemas.parquet.internal.read.Tailoring;
import dev.schemas.parquet.internal.read.WriterClock;
import dev.schemas.type.MapType;
import dev.schemas.type.Type;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;

/** Decodes rows of one Avro schema and binds them to a request. Safe on any thread. */
final class RowDecoder {
    private final String source;
    private final Type storedType;
    private final ValueReader reader;
    private final Binding binding;
    private final List<Conversion> columns = new ArrayList<>();

    RowDecoder(String source, Schema schema, Shape.Struct root, WriterClock clock, ScanRequest request) {
        this.source = source;
        storedType = ValueReader.storedType(root);
        reader = schema.getType() == Schema.Type.RECORD ? ValueReader.of(schema) : ValueReader.struct(List.of(schema));
        Shape.Struct tailored = Tailoring.toRequest(root, request.rowType(), source);
        binding = Binding.of(source, tailored.type(), request);
        for (int column : binding.storedColumns()) {
            Shape shape = tailored.children().get(column);
            columns.add(conversion(shape, shape.field().column(), clock));
        }
    }

    Binding binding() {
        return binding;
    }

    /** Returns a builder for {@link #read} and {@link #bind}. */
    VectorBuilder newRows(int capacity) {
        return VectorBuilder.of(storedType, capacity);
    }

    void read(Input in, VectorBuilder rows) {
        reader.read(in, rows);
    }

    /** Binds rows, which follow {@code rowsBefore} others of their source. */
    Batch bind(VectorBuilder rows, long rowsBefore, Rejects rejects) {
        StructVector stored = rows.build().asStructs();
        Origins origins = Origins.rows(source, rowsBefore + 1);
        BatchFaults faults = new BatchFaults(origins);
        List<Vector> read = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            read.add(columns.get(i).apply(stored.child(binding.storedColumns().get(i)), faults));
        }
        return binding.apply(new Batch(stored.size(), read, origins), faults, rejects);
    }

    private static Conversion conversion(Shape shape, String path, WriterClock clock) {
        if (shape instanceof Shape.Leaf leaf) {
            Conversion logical = StoredValues.toLogical(leaf, clock);
            return (values, faults) -> logical.apply(values, faults.in(path, leaf.field()));
        }
        if (shape instanceof Shape.Repeated repeated) {
            Conversion element = conversion(repeated.element(), path, clock);
            return (values, faults) -> {
                ListVector stored = values.asLists();
                Vector elements = element.apply(stored.elements(), faults.inElements(stored.offsets(), stored.size()));
                ListVector lists = new ListVector(stored.size(), stored.offsets(), elements, stored.nulls());
                return repeated.field().type() instanceof MapType map
                        ? MapKeys.keepLast(map.key(), new MapVector(lists))
                        : lists;
            };
        }
        if (!(shape instanceof Shape.Struct struct)) {
            return (values, faults) -> ConstantVector.nulls(shape.field().type(), values.size());
        }
        List<Conversion> members = new ArrayList<>();
        for (Shape child : struct.children().subList(0, struct.type().size())) {
            members.add(conversion(child, path + "." + child.field().column(), clock));
        }
        return (values, faults) -> {
            List<Vector> children = new ArrayList<>(members.size());
            for (int i = 0; i < members.size(); i++) {
                children.add(members.get(i).apply(values.asStructs().child(i), faults));
            }
            return new StructVector(values.size(), children, values.nulls());
        };
    }
}
