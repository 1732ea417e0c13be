package dev.schemas.parquet.internal.read;

import dev.schemas.bind.Conversion;
import dev.schemas.bind.Conversions;
import dev.schemas.bind.Leniency;
import dev.schemas.parquet.internal.layout.Entries;
import dev.schemas.parquet.internal.layout.Hashing;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.StoredAs;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.nio.charset.StandardCharsets;

/** Picks the conversion from a column's stored values to those of its type. A value that the type cannot hold is a fault. */
public final class StoredValues {
    private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);

    private StoredValues() {}

    /** The conversion may change the vector that it is given. */
    public static Conversion toLogical(Shape.Leaf leaf, WriterClock clock) {
        Type type = leaf.field().type();
        StoredAs storedAs = leaf.storedAs();
        if (storedAs.form() == StoredAs.Form.NOTHING) {
            return (values, faults) -> ConstantVector.nulls(type, values.size());
        }
        if (storedAs.form() == StoredAs.Form.LONG_DECIMAL) {
            return (values, faults) -> StoredDecimals.asText(values, storedAs.scale(), faults);
        }
        if (type instanceof DecimalType decimal) {
            return StoredDecimals.conversion(decimal, storedAs);
        }
        if (storedAs.physical() == Physical.INT96) {
            return StoredTimes.int96((TimeType) type, leaf.field().has(Trait.Truncate.class), clock);
        }
        if (storedAs.physical().isBytes()) {
            return bytes(type, storedAs);
        }
        if (type instanceof TimeType time) {
            return StoredTimes.ticks(time, storedAs.form() == StoredAs.Form.MILLIS, clock);
        }
        if (type == Scalar.DATE) {
            return StoredTimes.dates(clock);
        }
        Conversion range = type == Scalar.INT8
                        || type == Scalar.INT16
                        || (type == Scalar.INT32 && storedAs.form() == StoredAs.Form.UNSIGNED)
                ? within(((Scalar) type).min(), ((Scalar) type).max(), "is outside the range of the column's own type")
                : Conversion.none();
        return storedAs.form() == StoredAs.Form.UNSIGNED
                ? (values, faults) -> range.apply(unsigned(values.asLongs()), faults)
                : range;
    }

    /** Checks numbers, and puts zero in the place of those outside a range. */
    static Conversion within(long min, long max, String rule) {
        return (values, faults) -> {
            long[] numbers = values.asLongs().values();
            long signs = 0;
            for (int row = 0; row < values.size(); row++) {
                signs |= (numbers[row] - min) | (max - numbers[row]);
            }
            for (int row = 0; signs < 0 && row < values.size(); row++) {
                if (numbers[row] < min || numbers[row] > max) {
                    if (!values.isNull(row)) {
                        faults.report(row, Long.toString(numbers[row]), rule);
                    }
                    numbers[row] = 0;
                }
            }
            return values;
        };
    }

    private static Vector unsigned(LongVector values) {
        long[] numbers = values.values();
        for (int row = 0; row < values.size(); row++) {
            numbers[row] &= 0xFFFF_FFFFL;
        }
        return values;
    }

    private static Conversion bytes(Type type, StoredAs storedAs) {
        if (storedAs.form() == StoredAs.Form.FLOAT16) {
            return (values, faults) -> halfFloats(values);
        }
        if (type == Scalar.UUID && storedAs.width() == 16) {
            return (values, faults) -> uuids(values);
        }
        if (type == Scalar.BINARY) {
            return Conversion.none();
        }
        Conversion text = new ValidText();
        Conversion parse = Conversions.between(Scalar.TEXT, Field.optional("value", type), Leniency.READ, "a column");
        return (values, faults) -> parse.apply(text.apply(values, faults), faults);
    }

    private static Vector halfFloats(Vector values) {
        Entries entries = Entries.of(values);
        double[] out = new double[values.size()];
        for (int row = 0; row < out.length; row++) {
            if (!values.isNull(row)) {
                int bits = (int) (Hashing.tail(entries.data(), entries.from(row), 2) >>> 48);
                int exponent = bits >>> 10 & 31;
                int fraction = bits & 1023;
                double magnitude = exponent == 31
                        ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                        : Math.scalb((double) (exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
                out[row] = bits >= 0x8000 ? -magnitude : magnitude;
            }
        }
        return new DoubleVector(out.length, out, values.nulls());
    }

    private static Vector uuids(Vector values) {
        Entries entries = Entries.of(values);
        byte[] data = entries.data();
        byte[] text = new byte[36 * values.size()];
        int[] offsets = new int[values.size() + 1];
        int at = 0;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                for (int i = 0, from = entries.from(row); i < 16; i++) {
                    if (i == 4 || i == 6 || i == 8 || i == 10) {
                        text[at++] = '-';
                    }
                    text[at++] = HEX_DIGITS[data[from + i] >> 4 & 15];
                    text[at++] = HEX_DIGITS[data[from + i] & 15];
                }
            }
            offsets[row + 1] = at;
        }
        return new BytesVector(values.size(), text, offsets, values.nulls());
    }
}
