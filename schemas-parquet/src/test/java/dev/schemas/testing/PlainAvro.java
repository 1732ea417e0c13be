package dev.schemas.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.type.DecimalType;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Times;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;

/** Turns what Avro's generic reader gives, without its conversions, into the form of {@link Plain}. */
public final class PlainAvro {
    private PlainAvro() {}

    public static List<Object> rows(RowType type, List<?> records) {
        return records.stream().map(record -> of(type, record)).toList();
    }

    private static Object of(Type type, Object value) {
        if (value == null) {
            return null;
        }
        if (type instanceof RowType row) {
            return row.fields().stream()
                    .map(field -> of(field.type(), ((GenericRecord) value).get(field.column())))
                    .toList();
        }
        if (type instanceof ListType list) {
            return ((List<?>) value)
                    .stream().map(element -> of(list.element(), element)).toList();
        }
        if (type instanceof MapType map && value instanceof List<?> pairs) {
            return Plain.pairs(pairs.stream()
                    .map(GenericRecord.class::cast)
                    .map(pair -> Arrays.asList(of(map.key(), pair.get(0)), of(map.value(), pair.get(1)))));
        }
        if (type instanceof MapType map) {
            return Plain.pairs(((Map<?, ?>) value)
                    .entrySet().stream()
                            .map(entry ->
                                    Arrays.asList(of(map.key(), entry.getKey()), of(map.value(), entry.getValue()))));
        }
        if (type instanceof DecimalType decimal && !(value instanceof BigDecimal)) {
            BigInteger unscaled = value instanceof Number number
                    ? BigInteger.valueOf(number.longValue())
                    : new BigInteger(bytes(value));
            return Plain.of(type, new BigDecimal(unscaled, decimal.scale()));
        }
        if (type instanceof TimeType time && time.kind() == TimeType.Kind.TIME) {
            return Plain.of(
                    type, value instanceof Long ticks ? Times.time(time, ticks) : LocalTime.parse(value.toString()));
        }
        if (type == Scalar.JSON && value instanceof ByteBuffer) {
            return new String(bytes(value), UTF_8);
        }
        return Plain.of(type, type == Scalar.BINARY ? bytes(value) : value);
    }

    private static byte[] bytes(Object value) {
        if (value instanceof GenericFixed fixed) {
            return fixed.bytes();
        }
        ByteBuffer buffer = ((ByteBuffer) value).duplicate();
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    /** Keeps to the types that parquet-avro carries from one file to another. */
    public static RandomData randomData(long seed) {
        return new RandomData(
                seed,
                type -> !(type instanceof DecimalType && type.layout() == Layout.LONG)
                        && !type.equals(TimeType.DATE_TIME.withDigits(9))
                        && !(type instanceof MapType map && map.key() != Scalar.TEXT),
                (type, value) -> true);
    }
}
