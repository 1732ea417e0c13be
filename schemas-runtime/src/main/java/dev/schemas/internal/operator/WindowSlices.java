package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.internal.plan.Windowed;
import dev.schemas.io.TaskContext;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Deals whole partitions out into slices that fit the cache, and computes a window function on each in parallel. */
final class WindowSlices {
    private static final int ROWS_PER_SLICE = 1 << 16;
    private static final int MOST_BITS = 8;

    private final Windowed plan;
    private final TaskContext context;

    /** The order's keys and the argument. */
    private final Batch inputs;

    private final int[] partitionOf;
    private final int partitions;

    /** The low bits of a partition's number are its slice, and the others its number there. */
    private final int bits;

    private WindowSlices(Windowed plan, Batch all, TaskContext context) {
        this.plan = plan;
        this.context = context;
        int width = plan.input().rowType().size();
        int end = width + plan.partition().size();
        KeyTable table = new KeyTable();
        inputs = all.withColumns(all.columns().subList(end, all.columns().size()));
        partitionOf = table.add(all.columns().subList(width, end), all.size());
        partitions = table.size();
        int slices = Math.max(1, Math.min(partitions, all.size() / ROWS_PER_SLICE));
        bits = Math.min(MOST_BITS, 32 - Integer.numberOfLeadingZeros(slices - 1));
    }

    /** Takes rows that have the plan's terms as last columns. */
    static Picked compute(Windowed plan, Batch all, TaskContext context) {
        WindowSlices slices = new WindowSlices(plan, all, context);
        return slices.bits == 0
                ? WindowColumn.compute(plan, slices.inputs, slices.partitionOf, slices.partitions, context)
                : slices.computeEach();
    }

    private Picked computeEach() {
        int[] picks = new int[inputs.size()];
        int mask = (1 << bits) - 1;
        for (int row = 0; row < picks.length; row++) {
            picks[row] = partitionOf[row] & mask;
        }
        Buckets slices = Buckets.of(picks, picks.length, Math.min(partitions, mask + 1));
        // These looks pick values of the argument, which are then not copied.
        boolean picksRows = plan.look() instanceof Windowed.Shift || plan.look() instanceof Windowed.Fill;
        int[][] picksBySlice = new int[slices.count()][];
        List<Supplier<List<Vector>>> forks = IntStream.range(0, slices.count())
                .mapToObj(slice -> context.<List<Vector>>fork(() -> {
                    Picked part = compute(slice, slices.rowsOf(slice));
                    picksBySlice[slice] = part.picks();
                    return picksRows ? List.of() : List.of(part.values());
                }))
                .toList();
        List<Vector> values = new ArrayList<>();
        int before = 0;
        for (int slice = 0; slice < forks.size(); slice++) {
            List<Vector> own = forks.get(slice).get();
            int[] rows = slices.rows();
            int start = slices.starts()[slice];
            int[] local = picksBySlice[slice];
            for (int i = 0; i < local.length; i++) {
                picks[rows[start + i]] = local[i] < 0 ? -1 : picksRows ? rows[start + local[i]] : before + local[i];
            }
            values.addAll(own);
            before += picksRows ? 0 : own.get(0).size();
        }
        return new Picked(
                picksRows
                        ? inputs.column(inputs.columns().size() - 1)
                        : VectorBuilder.concat(
                                plan.rowType().field(plan.rowType().size() - 1).type(), values),
                picks);
    }

    private Picked compute(int slice, int[] rows) {
        int[] numbers = new int[rows.length];
        Arrays.setAll(numbers, i -> partitionOf[rows[i]] >>> bits);
        int count = ((partitions - 1 - slice) >>> bits) + 1;
        return WindowColumn.compute(plan, inputs.gather(rows, rows.length), numbers, count, context.alone());
    }
}
