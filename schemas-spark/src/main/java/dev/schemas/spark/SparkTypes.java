package dev.schemas.spark;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.util.Arrays;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** Converts between our types and Spark's. What Spark has no type for is text there, so no digit is lost. */
final class SparkTypes {
    private static final Map<Type, DataType> SAME = Map.ofEntries(
            Map.entry(Scalar.BOOLEAN, DataTypes.BooleanType),
            Map.entry(Scalar.INT8, DataTypes.ByteType),
            Map.entry(Scalar.INT16, DataTypes.ShortType),
            Map.entry(Scalar.INT32, DataTypes.IntegerType),
            Map.entry(Scalar.INT64, DataTypes.LongType),
            Map.entry(Scalar.FLOAT32, DataTypes.FloatType),
            Map.entry(Scalar.FLOAT64, DataTypes.DoubleType),
            Map.entry(Scalar.BINARY, DataTypes.BinaryType),
            Map.entry(Scalar.DATE, DataTypes.DateType),
            Map.entry(TimeType.DATE_TIME, DataTypes.TimestampNTZType),
            Map.entry(TimeType.INSTANT, DataTypes.TimestampType));

    private SparkTypes() {}

    static StructType toSpark(RowType row) {
        return DataTypes.createStructType(row.fields().stream()
                .map(field -> DataTypes.createStructField(field.column(), toSpark(field.type()), field.nullable()))
                .toList());
    }

    static DataType toSpark(Type type) {
        if (type instanceof RowType row) {
            return toSpark(row);
        } else if (type instanceof ListType list) {
            return DataTypes.createArrayType(toSpark(list.element()), list.elementNullable());
        } else if (type instanceof MapType map) {
            return DataTypes.createMapType(toSpark(map.key()), toSpark(map.value()), map.valueNullable());
        } else if (type instanceof DecimalType decimal) {
            return DataTypes.createDecimalType(decimal.precision(), decimal.scale());
        }
        Type held = type instanceof TimeType time && time.digits() < 6
                ? time.withDigits(6)
                : type == Scalar.DURATION ? Scalar.INT64 : type;
        return SAME.getOrDefault(held, DataTypes.StringType);
    }

    /**
     * Returns our field for one of Spark's.
     *
     * @throws ValidationException if we have no such type
     */
    static Field fromSpark(StructField field) {
        return Field.required(field.name(), fromSpark(field.dataType(), field.name()))
                .withNullable(field.nullable());
    }

    private static Type fromSpark(DataType type, String column) {
        if (type instanceof StructType struct) {
            return new RowType(
                    Arrays.stream(struct.fields()).map(SparkTypes::fromSpark).toList());
        } else if (type instanceof ArrayType array) {
            return new ListType(fromSpark(array.elementType(), column), array.containsNull());
        } else if (type instanceof org.apache.spark.sql.types.MapType map) {
            return new MapType(
                    fromSpark(map.keyType(), column), fromSpark(map.valueType(), column), map.valueContainsNull());
        } else if (type instanceof org.apache.spark.sql.types.DecimalType decimal) {
            return new DecimalType(decimal.precision(), decimal.scale());
        } else if (type instanceof StringType
                || type instanceof CharType
                || type instanceof VarcharType
                || type.equals(DataTypes.NullType)) {
            return Scalar.TEXT;
        }
        return SAME.entrySet().stream()
                .filter(entry -> entry.getValue().equals(type))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new ValidationException(DatasetSource.NAME + ": column " + Messages.quote(column)
                        + " holds " + type.sql() + ", which flows do not have; cast or drop it in Spark first"));
    }
}
