package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.bind.Binding;
import dev.schemas.error.Misfit;
import dev.schemas.io.Chunk;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.text.Utf8;
import dev.schemas.type.DecimalType;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.ListBuilder;
import dev.schemas.vector.LongBuilder;
import dev.schemas.vector.MapBuilder;
import dev.schemas.vector.StructBuilder;
import dev.schemas.vector.VectorBuilder;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.jspecify.annotations.Nullable;

/**
 * Turns Spark's rows into batches. They are taken in Spark's inner form, in which dates and times are the numbers that ours
 * are and pass through no calendar or zone.
 *
 * @param stored the columns of the rows, which are those that the binding reads
 */
record SparkRowReader(RowType stored, Binding binding) implements Serializable {
    /** Returns the split of some rows, to be used where it is made. */
    Split split(String name, Supplier<Iterator<InternalRow>> rows) {
        return new Split() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public SplitReader open(TaskContext context) {
                return reader(name, rows.get());
            }
        };
    }

    private SplitReader reader(String name, Iterator<InternalRow> rows) {
        return new SplitReader() {
            private long read;

            @Override
            public @Nullable Chunk next() {
                if (!rows.hasNext()) {
                    return null;
                }
                Origins origins = Origins.rows(name, read + 1);
                BatchFaults faults = new BatchFaults(origins);
                Batch batch = fill(rows, origins, faults);
                read += batch.size();
                return Chunk.of(rejects -> binding.apply(batch, faults, rejects));
            }

            @Override
            public void close() {}
        };
    }

    /** Spark reuses a row for the next, so each is taken apart at once. */
    private Batch fill(Iterator<InternalRow> rows, Origins origins, Faults faults) {
        List<VectorBuilder> columns = stored.fields().stream()
                .map(field -> VectorBuilder.of(field.type(), 16))
                .toList();
        int size = 0;
        for (long bytes = 0; size < Batch.TARGET_ROWS && bytes < Batch.TARGET_BYTES && rows.hasNext(); size++) {
            InternalRow row = rows.next();
            for (int i = 0; i < columns.size(); i++) {
                try {
                    bytes += append(stored.field(i).type(), row, i, columns.get(i));
                } catch (Misfit misfit) {
                    faults.in(stored.field(i)).report(size, misfit);
                    columns.get(i).truncate(size);
                    columns.get(i).appendNull();
                }
            }
        }
        return new Batch(size, columns.stream().map(VectorBuilder::build).toList(), origins);
    }

    /** Appends a value, and returns about how many bytes it takes. */
    private static long append(Type type, SpecializedGetters from, int at, VectorBuilder out) {
        if (from.isNullAt(at)) {
            out.appendNull();
        } else if (type.isNested()) {
            return appendNested(type, from, at, out);
        } else if (type instanceof DecimalType decimal) {
            Decimals.append(
                    decimal,
                    out,
                    from.getDecimal(at, decimal.precision(), decimal.scale()).toJavaBigDecimal());
        } else if (out instanceof DoubleBuilder doubles) {
            doubles.append(type == Scalar.FLOAT32 ? from.getFloat(at) : from.getDouble(at));
        } else if (out instanceof LongBuilder longs) {
            longs.append(type instanceof Scalar scalar ? whole(scalar, from, at) : from.getLong(at));
        } else {
            byte[] bytes = type == Scalar.BINARY
                    ? from.getBinary(at)
                    : from.getUTF8String(at).getBytes();
            if (type != Scalar.BINARY && !Utf8.isValid(bytes, 0, bytes.length)) {
                throw new Misfit(
                        null, "is not valid UTF-8; mend it in Spark with make_valid_utf8, or cast it to binary");
            }
            ((BytesBuilder) out).append(bytes);
            return bytes.length;
        }
        return Long.BYTES;
    }

    private static long whole(Scalar type, SpecializedGetters from, int at) {
        return switch (type) {
            case BOOLEAN -> from.getBoolean(at) ? 1 : 0;
            case INT8 -> from.getByte(at);
            case INT16 -> from.getShort(at);
            case INT32, DATE -> from.getInt(at);
            default -> from.getLong(at);
        };
    }

    private static long appendNested(Type type, SpecializedGetters from, int at, VectorBuilder out) {
        long bytes = 0;
        if (type instanceof RowType row) {
            InternalRow members = from.getStruct(at, row.size());
            for (int i = 0; i < row.size(); i++) {
                bytes += append(row.field(i).type(), members, i, ((StructBuilder) out).child(i));
            }
            ((StructBuilder) out).endStruct();
        } else if (type instanceof MapType map) {
            MapData entries = from.getMap(at);
            bytes += appendAll(map.key(), entries.keyArray(), ((MapBuilder) out).keys());
            bytes += appendAll(map.value(), entries.valueArray(), ((MapBuilder) out).values());
            ((MapBuilder) out).endMap();
        } else {
            bytes += appendAll(((ListType) type).element(), from.getArray(at), ((ListBuilder) out).elements());
            ((ListBuilder) out).endList();
        }
        return bytes;
    }

    private static long appendAll(Type type, ArrayData elements, VectorBuilder out) {
        long bytes = 0;
        for (int i = 0; i < elements.numElements(); i++) {
            bytes += append(type, elements, i, out);
        }
        return bytes;
    }
}
