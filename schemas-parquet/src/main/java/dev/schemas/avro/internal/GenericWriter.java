package dev.schemas.avro.internal;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.type.DecimalType;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * Encodes generic records whose logical types hold converted or underlying values. It also undoes two habits of
 * parquet-avro in files that carry no Avro schema: it wraps each element of a list in a record, and it gives a short
 * decimal as a {@link BigDecimal} under a plain integer schema, which Avro would cut to a whole number.
 */
final class GenericWriter extends GenericDatumWriter<GenericRecord> {
    private static final String WRAPPED = "dev.schemas.wrapped";

    /** Writes by a schema that {@link #fit} gave. */
    GenericWriter(Schema fitted) {
        super(fitted, model());
    }

    /** Returns a schema without the wrappers, and with text for the decimals. */
    static Schema fit(Schema schema, Type declared) {
        return switch (schema.getType()) {
            case INT, LONG ->
                declared instanceof DecimalType && schema.getLogicalType() == null
                        ? Schema.create(Schema.Type.STRING)
                        : schema;
            case UNION ->
                AvroShapes.branches(schema).size() == 1
                        ? Schema.createUnion(schema.getTypes().stream()
                                .map(branch -> fit(branch, declared))
                                .toList())
                        : schema;
            case MAP ->
                declared instanceof MapType map ? Schema.createMap(fit(schema.getValueType(), map.value())) : schema;
            case ARRAY ->
                declared instanceof ListType list ? fitArray(schema.getElementType(), list.element()) : schema;
            case RECORD -> declared instanceof RowType row ? fitRecord(schema, row) : schema;
            default -> schema;
        };
    }

    private static Schema fitArray(Schema element, Type declared) {
        boolean wrapped = element.getType() == Schema.Type.RECORD
                && element.getName().equals("list")
                && element.getFields().size() == 1
                && element.getField("element") != null;
        Schema array =
                Schema.createArray(fit(wrapped ? element.getField("element").schema() : element, declared));
        array.addProp(WRAPPED, wrapped);
        return array;
    }

    private static Schema fitRecord(Schema schema, RowType declared) {
        List<Schema.Field> fields = new ArrayList<>();
        schema.getFields().forEach(field -> fields.add(new Schema.Field(field.name(), field.schema())));
        ColumnMatch match = ColumnMatch.of(
                schema.getFullName(), fields.stream().map(Schema.Field::name).toList(), declared);
        for (int i = 0; i < declared.size(); i++) {
            if (match.columnOf(i) >= 0) {
                Schema.Field field = fields.get(match.columnOf(i));
                fields.set(
                        match.columnOf(i),
                        new Schema.Field(
                                field.name(),
                                fit(field.schema(), declared.field(i).type())));
            }
        }
        return Schema.createRecord(schema.getName(), null, schema.getNamespace(), false, fields);
    }

    /** Avro's conversions drop the digits of a second that their type lacks. */
    @Override
    protected <T> Object convert(Schema schema, LogicalType type, Conversion<T> conversion, Object datum) {
        Object raw = super.convert(schema, type, conversion, datum);
        if (conversion != null
                && datum instanceof Temporal
                && !datum.equals(Conversions.convertToLogicalType(raw, schema, type, conversion))) {
            throw new ArithmeticException("a time has more digits than " + type.getName());
        }
        return raw;
    }

    @Override
    protected void writeWithoutConversion(Schema schema, @Nullable Object datum, Encoder out) throws IOException {
        boolean integer = schema.getType() == Schema.Type.INT || schema.getType() == Schema.Type.LONG;
        if (integer && datum instanceof Number && !(datum instanceof Integer)) {
            // Avro would cut off a fraction, or wrap a long into an int.
            out.writeLong(datum instanceof Long whole ? whole : new BigDecimal(datum.toString()).longValueExact());
        } else if (datum instanceof Number && schema.getType() == Schema.Type.STRING) {
            out.writeString(datum instanceof BigDecimal decimal ? decimal.toPlainString() : datum.toString());
        } else if (datum instanceof Collection<?> elements && Objects.equals(schema.getObjectProp(WRAPPED), true)) {
            writeArray(
                    schema,
                    elements.stream()
                            .map(element -> ((IndexedRecord) element).get(0))
                            .toList(),
                    out);
        } else {
            super.writeWithoutConversion(schema, datum, out);
        }
    }

    @Override
    protected int resolveUnion(Schema union, @Nullable Object datum) {
        List<Schema> branches = union.getTypes();
        if (datum != null && branches.size() == 2 && union.isNullable()) {
            return branches.get(0).getType() == Schema.Type.NULL ? 1 : 0;
        }
        return super.resolveUnion(union, datum);
    }

    private static GenericData model() {
        GenericData model = new GenericData();
        Stream.of(
                        new Conversions.DecimalConversion(),
                        new Conversions.UUIDConversion(),
                        new TimeConversions.DateConversion(),
                        new TimeConversions.TimeMillisConversion(),
                        new TimeConversions.TimeMicrosConversion(),
                        new TimeConversions.TimestampMillisConversion(),
                        new TimeConversions.TimestampMicrosConversion(),
                        new TimeConversions.TimestampNanosConversion(),
                        new TimeConversions.LocalTimestampMillisConversion(),
                        new TimeConversions.LocalTimestampMicrosConversion(),
                        new TimeConversions.LocalTimestampNanosConversion())
                .forEach(model::addLogicalTypeConversion);
        return model;
    }
}
