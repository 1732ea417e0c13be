package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads floats and doubles, correctly rounded, in the two passes of {@link LongParser}. */
final class FloatParser implements ColumnParser {
    private static final double[] POWERS_OF_TEN = IntStream.range(0, 19)
            .mapToDouble(n -> (double) Decimals.powerOfTen(n))
            .toArray();

    private final boolean single;
    private final NumberText numbers;
    private final byte mark;
    private final long mostExact;
    private final int mostExactScale;

    FloatParser(Scalar type, NumberText numbers) {
        this.single = type == Scalar.FLOAT32;
        this.numbers = numbers;
        this.mark = numbers.mark();
        this.mostExact = !numbers.allowsQuickPass() ? -1 : single ? 1L << 24 : 1L << 53;
        this.mostExactScale = single ? 10 : 18;
    }

    @Override
    public Vector parse(Slices text, boolean cells, Faults faults) {
        double[] values = new double[text.count()];
        quickPass(text.data(), text.starts(), text.ends(), values);
        Cursor cursor = new Cursor(text, cells, faults);
        for (int row = nextLeft(values, 0); row < values.length; row = nextLeft(values, row + 1)) {
            values[row] = 0;
            if (cursor.moveToValue(row)) {
                try {
                    values[row] = value(text.data(), cursor.from, cursor.to);
                } catch (Misfit misfit) {
                    cursor.fail(row, misfit);
                }
            }
        }
        return new DoubleVector(values.length, values, cursor.nulls());
    }

    @Override
    public void append(VectorBuilder out, byte[] data, int from, int to) {
        ((DoubleBuilder) out).append(value(data, from, to));
    }

    private void quickPass(byte[] data, int[] starts, int[] ends, double[] values) {
        for (int row = 0; row < values.length; row++) {
            values[row] = quick(data, starts[row], ends[row]);
        }
    }

    /** The quotient of two exact numbers is correctly rounded. Gives NaN for what it leaves. */
    private double quick(byte[] data, int from, int to) {
        int minus = Digits.minus(data, from, to);
        long read = Digits.withFraction(data, from + minus, to, mark);
        long digits = read >> Digits.SCALE_BITS;
        int scale = Digits.scaleOf(read);
        if (read < 0 || digits > mostExact || scale > mostExactScale) {
            return Double.NaN;
        }
        double value = single ? (float) digits / (float) POWERS_OF_TEN[scale] : (double) digits / POWERS_OF_TEN[scale];
        return value * (1 - 2 * minus);
    }

    private double value(byte[] data, int from, int to) {
        double value = quick(data, from, to);
        if (Double.isNaN(value) && mark == '.' && mostExact > 0) {
            value = manyDigits(data, from, to);
        }
        return Double.isNaN(value) ? careful(new String(data, from, to - from, UTF_8)) : value;
    }

    /** Takes plain numbers of any length, but not Java's hexadecimal form or its suffixes, nor any near a limit. */
    private double manyDigits(byte[] data, int from, int to) {
        if (to - from < 3 || data[to - 1] < '0' || data[to - 1] > '9' || data[from] <= ' ') {
            return Double.NaN;
        }
        if ((data[from + 1] | 0x20) == 'x' || (data[from + 2] | 0x20) == 'x') {
            return Double.NaN;
        }
        try {
            double value = single
                    ? JavaFloatParser.parseFloat(data, from, to - from)
                    : JavaDoubleParser.parseDouble(data, from, to - from);
            return value == 0 || Double.isInfinite(value) ? Double.NaN : value;
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private double careful(String text) {
        Double named = named(text);
        if (named != null) {
            return named;
        }
        String plain = numbers.plain(text, "a number");
        double value = single ? JavaFloatParser.parseFloat(plain) : JavaDoubleParser.parseDouble(plain);
        if (Double.isInfinite(value) || (value == 0 && !isZero(plain))) {
            throw new Misfit(text, "is outside the range of " + (single ? "float" : "double"));
        }
        return value;
    }

    /** Returns the value of NaN or infinity, as Java, R and Python spell them. */
    static @Nullable Double named(String text) {
        return switch (text.length() > 9 ? "" : text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }

    private static boolean isZero(String plain) {
        return plain.chars().takeWhile(c -> c != 'e' && c != 'E').noneMatch(c -> c >= '1' && c <= '9');
    }

    private static int nextLeft(double[] values, int from) {
        for (int row = from; row < values.length; row++) {
            if (Double.isNaN(values[row])) {
                return row;
            }
        }
        return values.length;
    }
}
