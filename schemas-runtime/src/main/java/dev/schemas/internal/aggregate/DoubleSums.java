package dev.schemas.internal.aggregate;

import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.Vector;
import java.util.Arrays;

/** Sums doubles. A state is the count and the bits of the sum. */
final class DoubleSums extends WordStates {
    static final int WIDTH = 2;

    DoubleSums() {
        super(WIDTH);
    }

    @Override
    public void add(int[] groups, Vector values) {
        double[] doubles = values.asDoubles().values();
        boolean[] nulls = values.nulls();
        for (int row = 0; row < values.size(); row++) {
            if (nulls == null || !nulls[row]) {
                add(groups[row] * WIDTH, 1, doubles[row]);
            }
        }
    }

    @Override
    void merge(int at, long[][] other, int row) {
        add(at, other[0][row], Double.longBitsToDouble(other[1][row]));
    }

    private void add(int at, long count, double value) {
        words[at] += count;
        words[at + 1] = Double.doubleToRawLongBits(Double.longBitsToDouble(words[at + 1]) + value);
    }

    static Vector finish(Vector states, boolean mean) {
        long[] counts = word(states, 0);
        long[] sums = word(states, 1);
        double[] out = new double[states.size()];
        Arrays.setAll(out, row -> Double.longBitsToDouble(sums[row]) / (mean ? (double) counts[row] : 1));
        return new DoubleVector(out.length, out, fewerThan(1, states));
    }
}
