package dev.schemas.parquet.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.io.FilterHint;
import dev.schemas.io.ScanRequest;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.StoredAs;
import dev.schemas.type.Comparison;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Tells from statistics which row groups cannot hold a row that the job keeps. In any doubt, a group is read. */
final class RowGroupFilter {
    private record Test(Shape.Leaf leaf, Field declared, FilterHint hint) {}

    private final FileMetaData footer;
    private final ReadPlan plan;
    private final List<Test> tests = new ArrayList<>();

    RowGroupFilter(FileMetaData footer, Shape.Struct stored, ScanRequest request, ReadPlan plan) {
        this.footer = footer;
        this.plan = plan;
        for (FilterHint hint : request.hints()) {
            int column = plan.binding().columnOf(hint.field());
            Field declared = request.rowType().field(hint.field());
            if (column >= 0 && stored.children().get(column) instanceof Shape.Leaf leaf && keepsOrder(leaf, declared)) {
                tests.add(new Test(leaf, declared, hint));
            }
        }
    }

    boolean mayMatch(RowGroup group) {
        return tests.stream().allMatch(test -> mayMatch(test, group));
    }

    /** Tells whether stored values compare as the declared ones do. */
    private boolean keepsOrder(Shape.Leaf leaf, Field declared) {
        Type from = leaf.field().type();
        Type to = declared.type();
        StoredAs.Form form = leaf.storedAs().form();
        if (declared.has(Trait.Rounding.class)
                || declared.has(Trait.Truncate.class)
                || form == StoredAs.Form.NOTHING
                || form == StoredAs.Form.LONG_DECIMAL) {
            return false;
        }
        if (from instanceof TimeType source && to instanceof TimeType target) {
            return source.kind() == target.kind()
                    && !leaf.storedAs().physical().isBytes()
                    && !plan.clock().julianInstants();
        }
        if (from == Scalar.DATE) {
            return to == Scalar.DATE && !plan.clock().julianDates();
        }
        if (from.isFloating() || to.isFloating()) {
            return from == to;
        }
        return (from.isNumeric() && to.isNumeric())
                || (from.equals(to) && (from == Scalar.TEXT || from == Scalar.BOOLEAN || from instanceof EnumType));
    }

    private boolean mayMatch(Test test, RowGroup group) {
        ColumnMetaData column = group.columns.get(test.leaf.index()).meta_data;
        if (column == null || !column.isSetStatistics()) {
            return true;
        }
        Statistics statistics = column.statistics;
        boolean mayHoldNull =
                test.leaf.field().nullable() && (!statistics.isSetNull_count() || statistics.null_count != 0);
        if (mayHoldNull && test.declared.hasDefault()) {
            return true;
        }
        Vector bounds = bounds(test.leaf, statistics);
        if (bounds == null) {
            return !(mayHoldNull && statistics.isSetNull_count() && statistics.null_count == group.num_rows);
        }
        Type type = test.leaf.field().type();
        Comparison comparison = test.hint.comparison();
        if (type.isFloating()) {
            // Bounds say nothing of NaN, which is above every number.
            double value = ((Number) test.hint.value()).doubleValue();
            double min = bounds.asDoubles().get(0);
            double max = bounds.asDoubles().get(1);
            return switch (comparison) {
                case EQ -> !(value < min || value > max);
                case LT, LE -> !(value < min);
                default -> true;
            };
        }
        int minOrder = compare(type, bounds, 0, test.hint.value());
        int maxOrder = compare(type, bounds, 1, test.hint.value());
        return switch (comparison) {
            case EQ -> minOrder <= 0 && maxOrder >= 0;
            case NE -> minOrder != 0 || maxOrder != 0;
            // Enums are ordered as declared, not as text.
            case LT, LE -> comparison.holds(minOrder) || type instanceof EnumType;
            case GT, GE -> comparison.holds(maxOrder) || type instanceof EnumType;
        };
    }

    /** Returns the lower and the upper bound as values of the leaf's type, or null if there are none to trust. */
    private @Nullable Vector bounds(Shape.Leaf leaf, Statistics statistics) {
        StoredAs storedAs = leaf.storedAs();
        boolean ordered = footer.getColumn_ordersSize() > leaf.index()
                && footer.column_orders.get(leaf.index()).isSetTYPE_ORDER();
        // The older pair of fields was compared as signed whatever the type.
        boolean signed = !storedAs.physical().isBytes() && storedAs.form() != StoredAs.Form.UNSIGNED;
        byte[] min = statistics.isSetMin_value() && (ordered || signed)
                ? statistics.getMin_value()
                : signed ? statistics.getMin() : null;
        byte[] max = statistics.isSetMax_value() && (ordered || signed)
                ? statistics.getMax_value()
                : signed ? statistics.getMax() : null;
        int width = storedAs.physical() == Physical.BOOLEAN ? 1 : storedAs.width();
        if (min == null || max == null || (width > 0 && (min.length != width || max.length != width))) {
            return null;
        }
        if (storedAs.physical() == Physical.BOOLEAN) {
            return new LongVector(2, new long[] {min[0] & 1, max[0] & 1}, null);
        }
        byte[] both =
                ByteBuffer.allocate(min.length + max.length).put(min).put(max).array();
        PageValues values = width > 0
                ? new PageValues.Fixed(both, 0)
                : new PageValues.Variable(both, new int[] {0, min.length, both.length});
        Vector stored = new ValueCopier(storedAs, null).copy(List.of(new ValueCopier.Range(values, 0, 2)), 2, null);
        if (leaf.field().type().isTextual()) {
            return stored;
        }
        try {
            Vector bounds = StoredValues.toLogical(leaf, plan.clock()).apply(stored, Faults.THROW);
            return isSound(leaf.field().type(), bounds) ? bounds : null;
        } catch (Misfit e) {
            return null;
        }
    }

    private boolean isSound(Type type, Vector bounds) {
        if (type.isFloating()) {
            return bounds.asDoubles().get(0) <= bounds.asDoubles().get(1);
        }
        // Until version 4 Arrow compared the bytes of decimals wrongly.
        if (type instanceof DecimalType
                && footer.isSetCreated_by()
                && footer.created_by.matches("parquet-cpp(-arrow version [0-3]\\.| ).*")) {
            return false;
        }
        return compare(type, bounds, 0, requireNonNull(Values.get(type, bounds, 1))) <= 0;
    }

    @SuppressWarnings("unchecked")
    private static int compare(Type type, Vector bounds, int bound, Object value) {
        if (type.isTextual()) {
            return Arrays.compareUnsigned(
                    bounds.asBytes().copy(bound), value.toString().getBytes(UTF_8));
        }
        Object stored = requireNonNull(Values.get(type, bounds, bound));
        return type.isNumeric()
                ? exact(stored).compareTo(exact(value))
                : ((Comparable<Object>) stored).compareTo(value);
    }

    private static BigDecimal exact(Object number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) number).longValue());
    }
}
