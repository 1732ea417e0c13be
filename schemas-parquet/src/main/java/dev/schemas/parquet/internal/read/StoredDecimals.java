package dev.schemas.parquet.internal.read;

import dev.schemas.batch.Faults;
import dev.schemas.bind.Conversion;
import dev.schemas.parquet.internal.layout.Entries;
import dev.schemas.parquet.internal.layout.Hashing;
import dev.schemas.parquet.internal.layout.StoredAs;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Layout;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Reads decimals from integers and from big-endian bytes of any length. */
final class StoredDecimals {
    private static final String TOO_LONG = "has more digits than the column's own type";
    private static final int LONGEST_TEXT_BYTES = 512;

    private StoredDecimals() {}

    static Conversion conversion(DecimalType type, StoredAs storedAs) {
        if (storedAs.physical().isBytes()) {
            BigInteger limit = BigInteger.TEN.pow(type.precision());
            return (values, faults) ->
                    fromBytes(type, limit.shiftRight(64).longValue(), limit.longValue(), values, faults);
        }
        if (type.layout() == Layout.LONG) {
            long largest = Decimals.powerOfTen(type.precision()) - 1;
            return StoredValues.within(-largest, largest, TOO_LONG);
        }
        long sign = storedAs.form() == StoredAs.Form.UNSIGNED ? 0 : -1;
        return (values, faults) -> {
            long[] low = values.asLongs().values();
            long[] high = new long[values.size()];
            Arrays.setAll(high, row -> low[row] >> 63 & sign);
            return new WideDecimalVector(values.size(), high, low, values.nulls());
        };
    }

    private static Vector fromBytes(DecimalType type, long limitHigh, long limitLow, Vector values, Faults faults) {
        Entries entries = Entries.of(values);
        byte[] data = entries.data();
        long[] highs = new long[values.size()];
        long[] lows = new long[values.size()];
        for (int row = 0; row < lows.length; row++) {
            if (values.isNull(row) || entries.length(row) == 0) {
                continue;
            }
            int at = entries.from(row);
            int end = at + entries.length(row);
            long sign = data[at] >> 7;
            while (end - at > 16 && data[at] == sign) {
                at++;
            }
            long low = bigEndian(data, Math.max(at, end - 8), end, sign);
            long high = bigEndian(data, Math.max(at, end - 16), Math.max(at, end - 8), sign);
            long sizeLow = (low ^ sign) - sign;
            long sizeHigh = (high ^ sign) + (low == 0 ? -sign : 0);
            boolean fits = sizeHigh == limitHigh
                    ? Long.compareUnsigned(sizeLow, limitLow) < 0
                    : Long.compareUnsigned(sizeHigh, limitHigh) < 0;
            if (fits && end - at <= 16 && high >> 63 == sign) {
                highs[row] = high;
                lows[row] = low;
            } else {
                faults.report(row, null, TOO_LONG);
            }
        }
        return type.layout() == Layout.LONG
                ? new LongVector(lows.length, lows, values.nulls())
                : new WideDecimalVector(lows.length, highs, lows, values.nulls());
    }

    /** Reads up to eight bytes, and fills the bits above them from {@code sign}. */
    private static long bigEndian(byte[] data, int from, int to, long sign) {
        long bits = Long.reverseBytes(Hashing.tail(data, from, to - from));
        return to - from == 8 ? bits : bits | sign << (8 * (to - from));
    }

    static Vector asText(Vector values, int scale, Faults faults) {
        BytesBuilder out = new BytesBuilder(values.size());
        Vector flat = values.flat();
        for (int row = 0; row < flat.size(); row++) {
            if (flat.isNull(row)) {
                out.appendNull();
            } else if (!(flat instanceof BytesVector bytes)) {
                out.append(BigDecimal.valueOf(flat.asLongs().get(row), scale).toPlainString());
            } else if (bytes.length(row) > LONGEST_TEXT_BYTES) {
                faults.report(row, null, TOO_LONG);
                out.append("0");
            } else {
                out.append(new BigDecimal(
                                bytes.length(row) == 0 ? BigInteger.ZERO : new BigInteger(bytes.copy(row)), scale)
                        .toPlainString());
            }
        }
        return out.build();
    }
}
