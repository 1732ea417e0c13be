package dev.schemas.internal.aggregate;

import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * An aggregate that needs all the values of a group. Its state has the list of them or, where they were too many for
 * memory and have been worked through on disk, the result. Such a settled state cannot be merged.
 *
 * @param fraction which quantile is wanted
 */
public record Holding(Type element, Use use, double fraction) implements Serializable {
    /** What is made of the values. */
    public enum Use {
        LIST,
        COUNT_DISTINCT,
        QUANTILE
    }

    RowType stateType() {
        return RowType.of(Field.optional("values", listType()), Field.optional("result", resultType()));
    }

    /** Returns the values that each state lists. */
    public static ListVector listsOf(Vector states) {
        return states.asStructs().child(0).asLists();
    }

    static Vector resultsOf(Vector states) {
        return states.asStructs().child(1);
    }

    Vector statesOf(ListVector lists) {
        return new StructVector(lists.size(), List.of(lists, ConstantVector.nulls(resultType(), lists.size())), null);
    }

    /** Returns the one state that lists these values. */
    public Vector stateOf(Vector values) {
        return statesOf(new ListVector(1, new int[] {0, values.size()}, values, null));
    }

    /** Returns the one state that has this count or quantile as its result. */
    public Vector settled(Number result) {
        return new StructVector(
                1,
                List.of(ConstantVector.nulls(listType(), 1).flat(), Values.toVector(resultType(), List.of(result))),
                null);
    }

    /** Returns the place, among the sorted values, of the quantile. It may lie between two. */
    public double placeAmong(long count) {
        return fraction * (double) (count - 1);
    }

    /** Returns the quantile at a place, given the values on each side of it. */
    public static double between(double below, double above, double place) {
        double weight = place - Math.floor(place);
        return below == above || weight == 0 ? below : below * (1 - weight) + above * weight;
    }

    Vector finish(Vector states) {
        ListVector lists = listsOf(states);
        return switch (use) {
            case LIST -> lists;
            case COUNT_DISTINCT -> sizes(lists.offsets(), resultsOf(states).asLongs());
            case QUANTILE -> quantiles(lists, resultsOf(states).asDoubles());
        };
    }

    private static Vector sizes(int[] offsets, LongVector settled) {
        long[] out = new long[settled.size()];
        Arrays.setAll(out, row -> settled.isNull(row) ? offsets[row + 1] - offsets[row] : settled.get(row));
        return new LongVector(out.length, out, null);
    }

    private Vector quantiles(ListVector lists, DoubleVector settled) {
        int[] offsets = lists.offsets();
        double[] values = lists.elements().asDoubles().values();
        OrderStatistics statistics = new OrderStatistics();
        DoubleBuilder out = new DoubleBuilder(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            int first = offsets[row];
            if (!settled.isNull(row)) {
                out.append(settled.get(row));
            } else if (first == offsets[row + 1]) {
                out.appendNull();
            } else {
                out.append(statistics.at(placeAmong(offsets[row + 1] - first), values, first, offsets[row + 1]));
            }
        }
        return out.build();
    }

    private ListType listType() {
        return new ListType(element, false);
    }

    private Type resultType() {
        return use == Use.QUANTILE ? Scalar.FLOAT64 : Scalar.INT64;
    }
}
