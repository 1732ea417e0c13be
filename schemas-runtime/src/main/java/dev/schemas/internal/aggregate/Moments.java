package dev.schemas.internal.aggregate;

import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.Vector;

/** Keeps the count, the mean and the sum of squared deviations, which stays accurate when values are large and close. */
final class Moments extends WordStates {
    static final int WIDTH = 3;

    Moments() {
        super(WIDTH);
    }

    @Override
    public void add(int[] groups, Vector values) {
        DoubleVector doubles = values.asDoubles();
        for (int row = 0; row < doubles.size(); row++) {
            if (!doubles.isNull(row)) {
                add(groups[row] * WIDTH, 1, doubles.get(row), 0);
            }
        }
    }

    @Override
    void merge(int at, long[][] other, int row) {
        add(at, other[0][row], Double.longBitsToDouble(other[1][row]), Double.longBitsToDouble(other[2][row]));
    }

    private void add(int at, long count, double mean, double squares) {
        double share = (double) count / (double) (words[at] + count);
        double oldMean = Double.longBitsToDouble(words[at + 1]);
        double gap = mean - oldMean;
        double allSquares = Double.longBitsToDouble(words[at + 2]) + squares + (double) words[at] * share * gap * gap;
        words[at] += count;
        words[at + 1] = Double.doubleToRawLongBits(oldMean + gap * share);
        words[at + 2] = Double.doubleToRawLongBits(allSquares);
    }

    static Vector finish(Vector states, boolean root) {
        long[] counts = word(states, 0);
        long[] squares = word(states, 2);
        double[] out = new double[states.size()];
        for (int row = 0; row < out.length; row++) {
            double variance = Double.longBitsToDouble(squares[row]) / (double) (counts[row] - 1);
            out[row] = root ? Math.sqrt(variance) : variance;
        }
        return new DoubleVector(out.length, out, fewerThan(2, states));
    }
}
