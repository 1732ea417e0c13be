package dev.schemas.parquet.internal.layout;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.jspecify.annotations.Nullable;

/** Spells a row type as a Parquet schema, in the forms that Spark and Hive both read. */
public final class SchemaWriter {
    /** The one column of a struct without fields, which Parquet does not allow. It is always null. */
    static final Field PLACEHOLDER = Field.optional("_empty", Scalar.BOOLEAN);

    private final List<SchemaElement> elements = new ArrayList<>();
    private final boolean utcClock;

    private SchemaWriter(boolean utcClock) {
        this.utcClock = utcClock;
    }

    public static List<SchemaElement> write(RowType rowType, WriteOptions options) {
        SchemaWriter writer = new SchemaWriter(options.utcClock());
        writer.elements.add(new SchemaElement("schema").setNum_children(rowType.size()));
        rowType.fields().forEach(field -> writer.add(field.column(), field.type(), field.nullable()));
        return writer.elements;
    }

    /**
     * Checks that a file can hold a row type, and that it could be read again under the same limits.
     *
     * @throws ValidationException if not
     */
    public static void check(String place, RowType rowType, ReadOptions limits) {
        if (rowType.size() == 0) {
            throw new ValidationException(place + ": a Parquet file needs at least one column");
        }
        try {
            checkNames(place, SchemaReader.read(write(rowType, WriteOptions.DEFAULT), limits));
        } catch (Unreadable e) {
            throw new ValidationException(place + ": " + e.getMessage(), e);
        }
    }

    private static void checkNames(String place, Shape shape) {
        if (shape instanceof Shape.Repeated repeated) {
            checkNames(place, repeated.element());
        } else if (shape instanceof Shape.Struct struct) {
            Set<String> names = new HashSet<>();
            for (Shape child : struct.children()) {
                if (!names.add(child.field().column())) {
                    throw new ValidationException(place + ": two columns are named "
                            + Messages.quote(child.field().column()) + "; rename one");
                }
                checkNames(place, child);
            }
        }
    }

    private void add(String name, Type type, boolean nullable) {
        SchemaElement element = new SchemaElement(name)
                .setRepetition_type(nullable ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        elements.add(element);
        if (type instanceof RowType row) {
            List<Field> fields = row.size() == 0 ? List.of(PLACEHOLDER) : row.fields();
            element.setNum_children(fields.size());
            for (Field field : fields) {
                add(field.column(), field.type(), field.nullable());
            }
        } else if (type instanceof ListType list) {
            annotate(
                    element.setNum_children(1),
                    LogicalType.LIST(new org.apache.parquet.format.ListType()),
                    ConvertedType.LIST);
            addRepeated("list", 1);
            add("element", list.element(), list.elementNullable());
        } else if (type instanceof MapType map) {
            annotate(
                    element.setNum_children(1),
                    LogicalType.MAP(new org.apache.parquet.format.MapType()),
                    ConvertedType.MAP);
            addRepeated("key_value", 2);
            add("key", map.key(), false);
            add("value", map.value(), map.valueNullable());
        } else {
            element.setType(describe(element, type).thrift());
        }
    }

    private void addRepeated(String name, int children) {
        elements.add(new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(children));
    }

    /** Annotates a column, and returns its physical type. */
    private Physical describe(SchemaElement element, Type type) {
        if (type instanceof DecimalType decimal) {
            return decimal(element, decimal);
        }
        if (type instanceof TimeType time && time.kind() != TimeType.Kind.TIME) {
            boolean adjusted = time.kind() == TimeType.Kind.INSTANT && !utcClock;
            boolean nanos = time.digits() > 6;
            TimeUnit unit = nanos ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
            annotate(
                    element,
                    LogicalType.TIMESTAMP(new TimestampType(adjusted, unit)),
                    nanos ? null : ConvertedType.TIMESTAMP_MICROS);
            return Physical.INT64;
        }
        Scalar scalar = type instanceof Scalar plain ? plain : Scalar.TEXT;
        switch (scalar) {
            case INT8 -> annotate(element, LogicalType.INTEGER(new IntType((byte) 8, true)), ConvertedType.INT_8);
            case INT16 -> annotate(element, LogicalType.INTEGER(new IntType((byte) 16, true)), ConvertedType.INT_16);
            case DATE -> annotate(element, LogicalType.DATE(new DateType()), ConvertedType.DATE);
            case JSON -> annotate(element, LogicalType.JSON(new JsonType()), ConvertedType.JSON);
            default -> {
                if (scalar.isTextual()) {
                    annotate(element, LogicalType.STRING(new StringType()), ConvertedType.UTF8);
                }
            }
        }
        return switch (scalar) {
            case BOOLEAN -> Physical.BOOLEAN;
            case INT8, INT16, INT32, DATE -> Physical.INT32;
            case INT64, DURATION -> Physical.INT64;
            case FLOAT32 -> Physical.FLOAT;
            case FLOAT64 -> Physical.DOUBLE;
            default -> Physical.BYTE_ARRAY;
        };
    }

    private static Physical decimal(SchemaElement element, DecimalType type) {
        element.setPrecision(type.precision()).setScale(type.scale());
        annotate(
                element,
                LogicalType.DECIMAL(new org.apache.parquet.format.DecimalType(type.scale(), type.precision())),
                ConvertedType.DECIMAL);
        if (type.layout() == Layout.LONG) {
            return type.precision() <= 9 ? Physical.INT32 : Physical.INT64;
        }
        element.setType_length(BigInteger.TEN.pow(type.precision()).bitLength() / 8 + 1);
        return Physical.FIXED_LEN_BYTE_ARRAY;
    }

    private static void annotate(SchemaElement element, LogicalType logical, @Nullable ConvertedType converted) {
        element.setLogicalType(logical).setConverted_type(converted);
    }
}
