package dev.schemas.vector;

import java.math.BigInteger;

/** Builds a {@link WideDecimalVector}. */
public final class WideDecimalBuilder extends VectorBuilder {
    private final LongBuilder high;
    private final LongBuilder low;

    public WideDecimalBuilder(int capacity) {
        high = new LongBuilder(capacity);
        low = new LongBuilder(capacity);
    }

    public void append(long highHalf, long lowHalf) {
        high.append(highHalf);
        low.append(lowHalf);
        size++;
    }

    /** Appends an unscaled value of at most 38 digits. */
    public void append(BigInteger unscaled) {
        long lowHalf = unscaled.longValue();
        append(
                unscaled.bitLength() < 64
                        ? lowHalf >> 63
                        : unscaled.shiftRight(64).longValue(),
                lowHalf);
    }

    @Override
    public void truncate(int size) {
        super.truncate(size);
        high.truncate(size);
        low.truncate(size);
    }

    @Override
    public WideDecimalVector build() {
        return new WideDecimalVector(size, high.build().values(), low.build().values(), mask());
    }

    @Override
    void appendPlaceholder() {
        append(0, 0);
    }

    @Override
    void appendValues(Vector source, int from, int to) {
        WideDecimalVector decimals = source.asWideDecimals();
        high.appendRange(new LongVector(source.size, decimals.high(), null), from, to);
        low.appendRange(new LongVector(source.size, decimals.low(), null), from, to);
    }
}
