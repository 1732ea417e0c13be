package dev.schemas.spark;

import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.immutable.VectorMap;
import scala.jdk.javaapi.CollectionConverters;

/** Turns held batches into Spark's rows, of the types that {@link SparkTypes} gives. */
record SparkRowWriter() implements TaskRdd.Body<Row> {
    @Override
    public Iterator<Row> run(Task task, int index) {
        RowType type = task.links().get(0).template().rowType();
        return CollectionConverters.asJava(CollectionConverters.asScala(task.heldBatches())
                .flatMap(batch -> CollectionConverters.asScala(rows(type, batch.columns(), batch.size()))));
    }

    private static List<Row> rows(RowType type, List<Vector> columns, int size) {
        List<List<?>> values = IntStream.range(0, type.size())
                .<List<?>>mapToObj(i -> values(type.field(i).type(), columns.get(i)))
                .toList();
        return IntStream.range(0, size)
                .mapToObj(row -> RowFactory.create(
                        values.stream().map(column -> column.get(row)).toArray()))
                .toList();
    }

    private static List<?> values(Type type, Vector vector) {
        if (type instanceof RowType row) {
            return each(vector, rows(row, vector.asStructs().children(), vector.size())::get);
        } else if (type instanceof ListType list) {
            ListVector lists = vector.asLists();
            List<?> elements = values(list.element(), lists.elements());
            return each(
                    vector,
                    row -> elements.subList(lists.offsets()[row], lists.offsets()[row + 1])
                            .toArray());
        } else if (type instanceof MapType map) {
            MapVector maps = vector.asMaps();
            List<?> keys = values(map.key(), maps.keys());
            List<?> values = values(map.value(), maps.values());
            return each(
                    vector,
                    row -> VectorMap.from(
                            CollectionConverters.asScala(IntStream.range(maps.offsets()[row], maps.offsets()[row + 1])
                                    .mapToObj(i -> new Tuple2<Object, @Nullable Object>(keys.get(i), values.get(i)))
                                    .iterator())));
        } else if (SparkTypes.toSpark(type).equals(DataTypes.StringType)) {
            return Values.toList(
                    Scalar.TEXT,
                    type.isTextual()
                            ? vector
                            : TextPrinter.of(Field.optional("value", type)).print(vector));
        }
        return Values.toList(type == Scalar.DURATION ? Scalar.INT64 : type, vector);
    }

    private static List<?> each(Vector vector, IntFunction<Object> value) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> vector.isNull(row) ? null : value.apply(row))
                .toList();
    }
}
