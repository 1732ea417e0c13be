package dev.schemas.vector;

import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decimals of 19 to 38 digits, unscaled, as the two halves of a 128-bit two's complement number. */
public final class WideDecimalVector extends Vector {
    private final long[] high;
    private final long[] low;

    public WideDecimalVector(int size, long[] high, long[] low, boolean @Nullable [] nulls) {
        super(size, nulls);
        Objects.checkFromToIndex(0, size, Math.min(high.length, low.length));
        this.high = high;
        this.low = low;
    }

    public long[] high() {
        return high;
    }

    public long[] low() {
        return low;
    }

    public BigDecimal get(int row, int scale) {
        return Decimals.fromHalves(high[row], low[row], scale);
    }

    public int compare(int row, WideDecimalVector other, int otherRow) {
        int order = Long.compare(high[row], other.high[otherRow]);
        return order != 0 ? order : Long.compareUnsigned(low[row], other.low[otherRow]);
    }

    @Override
    public WideDecimalVector gather(int[] rows, int count) {
        long[] highs = new long[count];
        long[] lows = new long[count];
        Selections.gather(high, rows, highs);
        Selections.gather(low, rows, lows);
        return new WideDecimalVector(count, highs, lows, gatherNulls(rows, count));
    }

    @Override
    public WideDecimalVector withNulls(boolean @Nullable [] mask) {
        return new WideDecimalVector(size, high, low, mask);
    }

    @Override
    public long bytes() {
        return 16L * low.length + maskBytes();
    }

    /** Tells whether each unscaled value fits a long, as nearly all do, so that {@link #low} holds them whole. */
    public boolean fitsLongs() {
        long differences = 0;
        for (int row = 0; row < size; row++) {
            differences |= (high[row] ^ (low[row] >> 63)) | (low[row] == Long.MIN_VALUE ? 1 : 0);
        }
        return differences == 0;
    }
}
