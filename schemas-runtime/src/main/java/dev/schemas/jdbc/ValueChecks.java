package dev.schemas.jdbc;

import dev.schemas.batch.Faults;
import dev.schemas.ddl.Limits;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.time.LocalDate;
import java.util.function.DoublePredicate;

/** Finds the values that a database would refuse with no address, or change with no word. */
final class ValueChecks {
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long END_DAY = LocalDate.of(10_000, 1, 1).toEpochDay();
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private ValueChecks() {}

    /** Tells whether a date or time, as a vector holds it, is within the years that SQL promises. */
    static boolean isSqlYear(Type type, long value) {
        long unit = unitsPerDay(type);
        return unit == 0 || (value >= FIRST_DAY * unit && value < END_DAY * unit);
    }

    /** Returns 0 for a type whose values cannot leave those years. */
    private static long unitsPerDay(Type type) {
        if (type instanceof TimeType time) {
            return time.kind() == TimeType.Kind.TIME || time.digits() > 6 ? 0 : MICROS_PER_DAY;
        }
        return type == Scalar.DATE ? 1 : 0;
    }

    static void years(Type type, Vector values, Faults faults) {
        if (unitsPerDay(type) != 0) {
            long[] ticks = values.asLongs().values();
            for (int row = 0; row < values.size(); row++) {
                if (!isSqlYear(type, ticks[row]) && !values.isNull(row)) {
                    faults.report(row, TextPrinter.show(type, values, row), "is outside the years 1 to 9999");
                }
            }
        }
    }

    static void doubles(Type type, Vector values, DoublePredicate storable, Faults faults) {
        if (type.isFloating()) {
            double[] numbers = values.asDoubles().values();
            for (int row = 0; row < values.size(); row++) {
                if (!storable.test(numbers[row]) && !values.isNull(row)) {
                    faults.report(row, Double.toString(numbers[row]), "is not a finite number");
                }
            }
        }
    }

    static void noNul(Type type, Vector values, Faults faults) {
        if (type.isTextual()) {
            BytesVector text = values.asBytes();
            byte[] data = text.data();
            int end = text.offsets()[text.size()];
            for (int at = text.offsets()[0]; at < end; at++) {
                if (data[at] == 0) {
                    int row = Selections.rowOfElement(text.offsets(), text.size(), at);
                    if (!text.isNull(row)) {
                        faults.report(row, text.string(row), "has a NUL character");
                    }
                    at = text.offsets()[row + 1] - 1;
                }
            }
        }
    }

    /** Even a strict database cuts off surplus spaces, and pads a short binary value, without a word. */
    static void lengths(SqlColumn column, Type type, Vector values, Faults faults) {
        if (column.length() == Limits.NONE || !(values instanceof BytesVector bytes)) {
            return;
        }
        int shortest = column.form() == SqlColumn.Form.PADDED ? column.length() : 0;
        for (int row = 0; row < bytes.size(); row++) {
            int length = bytes.length(row);
            if ((length <= column.length() && length >= shortest) || bytes.isNull(row)) {
                continue;
            }
            if (type == Scalar.BINARY) {
                faults.report(row, null, "has " + length + " bytes");
            } else {
                String text = bytes.string(row);
                int characters = text.codePointCount(0, text.length());
                if (characters > column.length()) {
                    faults.report(row, text, "has " + characters + " characters");
                }
            }
        }
    }
}
