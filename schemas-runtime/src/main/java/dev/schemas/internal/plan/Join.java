package dev.schemas.internal.plan;

import dev.schemas.internal.term.Term;
import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two inputs whose keys are equal and not null. The result has the left fields and then the right.
 *
 * @param residual a further condition on a pair, over the left fields and then the right
 */
public record Join(
        String step,
        Kind kind,
        Plan left,
        Plan right,
        List<Term> leftKeys,
        List<Term> rightKeys,
        @Nullable Term residual,
        RowType rowType)
        implements Plan {

    /** Which rows a join gives. */
    public enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI;

        public boolean keepsUnmatchedLeft() {
            return this == LEFT || this == FULL || this == ANTI;
        }

        public boolean keepsUnmatchedRight() {
            return this == RIGHT || this == FULL;
        }

        /** Tells whether the result has the left fields alone. */
        public boolean onlyFilters() {
            return this == SEMI || this == ANTI;
        }
    }

    @Override
    public List<Plan> inputs() {
        return List.of(left, right);
    }

    @Override
    public boolean isOrdered() {
        return false;
    }

    @Override
    public BitSet needs(int input, BitSet used) {
        int leftWidth = left.rowType().size();
        int rightWidth = right.rowType().size();
        BitSet both = Plan.plus(used, leftWidth + rightWidth, residual == null ? List.of() : List.of(residual));
        return input == 0
                ? Plan.plus(both, leftWidth, leftKeys)
                : Plan.plus(both.get(leftWidth, leftWidth + rightWidth), rightWidth, rightKeys);
    }

    @Override
    public String detail() {
        return leftKeys + " = " + rightKeys + (residual == null ? "" : " and " + residual);
    }
}
