package dev.schemas.internal.aggregate;

import dev.schemas.batch.EachValue;
import dev.schemas.batch.Faults;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Type;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;

/** Sums integers or decimals in 192 bits, so that only the total can overflow, whatever the order of the rows. */
final class ExactSums extends WordStates {
    static final int WIDTH = 4;
    private static final DecimalType WIDEST = new DecimalType(DecimalType.MAX_PRECISION, 0);

    ExactSums() {
        super(WIDTH);
    }

    @Override
    public void add(int[] groups, Vector values) {
        Vector flat = values.flat();
        long[] low = flat instanceof WideDecimalVector wide
                ? wide.low()
                : flat.asLongs().values();
        long[] high = flat instanceof WideDecimalVector wide ? wide.high() : null;
        boolean[] nulls = flat.nulls();
        long[] state = words;
        for (int row = 0; row < flat.size(); row++) {
            if (nulls == null || !nulls[row]) {
                int at = groups[row] * WIDTH;
                long sum = state[at + 1] + low[row];
                // This is zero unless the value is huge or the total passes a multiple of 2^64.
                long middle = (high == null ? low[row] >> 63 : high[row]) + carry(state[at + 1], low[row], sum);
                state[at]++;
                state[at + 1] = sum;
                if (middle != 0) {
                    add(at, 0, 0, middle, middle >> 63);
                }
            }
        }
    }

    @Override
    void merge(int at, long[][] other, int row) {
        add(at, other[0][row], other[1][row], other[2][row], other[3][row]);
    }

    private void add(int at, long count, long low, long middle, long top) {
        long[] state = words;
        long lowSum = state[at + 1] + low;
        long middleSum = state[at + 2] + middle + carry(state[at + 1], low, lowSum);
        state[at] += count;
        state[at + 3] += top + carry(state[at + 2], middle, middleSum);
        state[at + 1] = lowSum;
        state[at + 2] = middleSum;
    }

    private static long carry(long a, long b, long sum) {
        return ((a & b) | ((a | b) & ~sum)) >>> 63;
    }

    /** Finishes states as sums of type long or decimal(38, scale). */
    static Vector sums(Vector states, Type type, Faults faults) {
        long[][] sum = {word(states, 1), word(states, 2), word(states, 3)};
        boolean[] nulls = fewerThan(1, states);
        for (int row = 0; row < states.size(); row++) {
            if (!fitsLong(sum, row) && (type.isInteger() || total(sum, row).precision() > WIDEST.precision())) {
                faults.report(
                        row,
                        null,
                        type.isInteger()
                                ? "the sum overflows a long; sum toDecimal(38, 0) instead"
                                : "the sum has more than 38 digits");
            }
        }
        return type.isInteger()
                ? new LongVector(states.size(), sum[0], nulls)
                : new WideDecimalVector(states.size(), sum[1], sum[0], nulls);
    }

    /** Finishes states as means: doubles, or decimals if the values had a {@code scale} and the type is a decimal. */
    static Vector means(Vector states, int scale, Type type, Faults faults) {
        long[] counts = word(states, 0);
        long[][] sum = {word(states, 1), word(states, 2), word(states, 3)};
        return EachValue.build(type, states.size(), fewerThan(1, states), faults, (row, out) -> {
            if (type instanceof DecimalType decimal) {
                BigDecimal total = total(sum, row).scaleByPowerOfTen(-scale);
                Decimals.append(
                        decimal,
                        out,
                        total.divide(BigDecimal.valueOf(counts[row]), decimal.scale(), RoundingMode.HALF_EVEN));
            } else {
                double total = fitsLong(sum, row)
                        ? (double) sum[0][row]
                        : total(sum, row).doubleValue();
                ((DoubleBuilder) out).append(total / (double) counts[row]);
            }
        });
    }

    private static boolean fitsLong(long[][] sum, int row) {
        return sum[1][row] == sum[0][row] >> 63 && sum[2][row] == sum[1][row];
    }

    private static BigDecimal total(long[][] sum, int row) {
        return fitsLong(sum, row)
                ? BigDecimal.valueOf(sum[0][row])
                : new BigDecimal(new BigInteger(ByteBuffer.allocate(24)
                        .putLong(sum[2][row])
                        .putLong(sum[1][row])
                        .putLong(sum[0][row])
                        .array()));
    }
}
