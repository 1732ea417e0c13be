package dev.schemas.excel;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.schemas.batch.Faults;
import dev.schemas.text.TextPrinter;
import dev.schemas.text.XmlEscapes;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.dhatim.fastexcel.RichText;
import org.jspecify.annotations.Nullable;

/** Turns the values of one field into cells: numbers and dates where those hold them exactly, and text otherwise. */
final class CellEncoder {
    static final int LONGEST_TEXT = 32_767;

    /** From here on the format General would show a whole number with an exponent. */
    private static final long LONG_WHOLE = 100_000_000_000L;

    private final Type type;
    private final TextPrinter plain;
    private final TextPrinter spelt;

    /**
     * One column of a batch.
     *
     * @param cells each a string, rich text, number or boolean
     * @param format the number format, if the cells need one
     */
    record Encoded(@Nullable Object[] cells, @Nullable String format) {}

    CellEncoder(Field field) {
        this.type = field.type();
        this.plain = TextPrinter.of(field.without(Trait.Format.class));
        this.spelt = TextPrinter.of(field);
    }

    /** Returns the cell of a text. fastexcel would drop control characters, and Excel the spaces around plain text. */
    static Object text(String text) {
        String escaped = XmlEscapes.escape(text, i -> XmlEscapes.isForbidden(text.charAt(i)));
        boolean spaced = !text.isEmpty()
                && (text.charAt(0) <= ' '
                        || text.charAt(text.length() - 1) <= ' '
                        || text.indexOf('\n') >= 0
                        || text.indexOf('\t') >= 0
                        || text.indexOf('\r') >= 0);
        return spaced ? RichText.builder().run(escaped).end().build() : escaped;
    }

    /** Returns how many characters show a value of the type, or 0 if that depends on the value. */
    int width() {
        return type instanceof TimeType time
                ? (time.kind() == TimeType.Kind.TIME ? 8 : 23)
                : type == Scalar.DATE ? 10 : 0;
    }

    Encoded encode(Vector given, Faults faults) {
        Vector values = given.flat();
        @Nullable Object[] cells = new Object[values.size()];
        BytesVector digits = type.isNumeric() ? plain.print(values) : null;
        BytesVector texts = null;
        for (int row = 0; row < cells.length; row++) {
            if (values.isNull(row)) {
                continue;
            }
            cells[row] = digits != null
                    ? number(values, row, digits.string(row))
                    : values instanceof LongVector longs ? ofLong(longs.get(row)) : null;
            if (cells[row] == null) {
                texts = texts != null ? texts : spelt.print(values);
                String text = texts.string(row);
                if (text.length() > LONGEST_TEXT) {
                    faults.report(
                            row,
                            null,
                            "has " + text.length()
                                    + " characters, and a cell holds 32,767; shorten it, or write another format");
                }
                cells[row] = text(text);
            }
        }
        return new Encoded(cells, format(values));
    }

    private @Nullable Number number(Vector values, int row, String digits) {
        if (values instanceof DoubleVector doubles) {
            double size = Math.abs(doubles.get(row));
            return size == 0 || (size >= Double.MIN_NORMAL && Double.isFinite(size)) ? new Digits(digits) : null;
        }
        if (digits.length() <= Numbers.DIGITS) {
            return new Digits(digits);
        }
        BigDecimal value = new BigDecimal(digits).stripTrailingZeros();
        return Math.max(value.precision(), value.precision() - value.scale()) <= Numbers.DIGITS
                ? new Digits(value.toPlainString())
                : null;
    }

    private @Nullable Object ofLong(long value) {
        if (type == Scalar.BOOLEAN) {
            return value != 0;
        }
        if (type == Scalar.DATE) {
            return isDay(value) ? new Digits(Long.toString(value + Serials.EPOCH)) : null;
        }
        if (!(type instanceof TimeType time) || value % (time.ticksPerSecond() / 1000) != 0) {
            return null;
        }
        long millis = value / (time.ticksPerSecond() / 1000);
        if (time.kind() == TimeType.Kind.TIME) {
            return Digits.of((double) millis / Serials.MILLIS_PER_DAY);
        }
        return isDay(Math.floorDiv(millis, Serials.MILLIS_PER_DAY))
                ? Digits.of((double) (millis + Serials.EPOCH * Serials.MILLIS_PER_DAY) / Serials.MILLIS_PER_DAY)
                : null;
    }

    private @Nullable String format(Vector values) {
        if (type instanceof TimeType time) {
            return switch (time.kind()) {
                case TIME -> "hh:mm:ss";
                case DATE_TIME -> "yyyy\\-mm\\-dd\\ hh:mm:ss";
                case INSTANT -> Styles.UTC_FORMAT;
            };
        }
        if (type instanceof DecimalType decimal) {
            return decimal.scale() == 0 ? "0" : "0." + "0".repeat(Math.min(decimal.scale(), 30));
        }
        if (type == Scalar.INT64
                && Arrays.stream(values.asLongs().values(), 0, values.size())
                        .anyMatch(value -> value >= LONG_WHOLE || value <= -LONG_WHOLE)) {
            return "0";
        }
        return type == Scalar.DATE ? "yyyy\\-mm\\-dd" : null;
    }

    private static boolean isDay(long sinceEpoch) {
        return sinceEpoch + Serials.EPOCH > Serials.FALSE_LEAP_DAY && sinceEpoch + Serials.EPOCH <= Serials.LAST_DAY;
    }

    /** A number that is spelt already, so that the one thread that writes the sheet need not do it. */
    private static final class Digits extends Number {
        private final String text;

        Digits(String text) {
            this.text = text;
        }

        static Digits of(double value) {
            return new Digits(NumberOutput.toString(value, true));
        }

        @Override
        public double doubleValue() {
            return Double.parseDouble(text);
        }

        @Override
        public float floatValue() {
            return (float) doubleValue();
        }

        @Override
        public long longValue() {
            return (long) doubleValue();
        }

        @Override
        public int intValue() {
            return (int) doubleValue();
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
