package dev.schemas.internal.term;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Faults;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The columns that terms read: those of a batch, or of some of its rows, or repeated for the elements of a list. */
public final class Frame {
    private final int size;
    /** Columns from zero up, and the elements of enclosing lists from -1 down. */
    private final IntFunction<Vector> slots;

    private final @Nullable Owners owners;

    /** For a frame of elements: the frame of their lists, and the row there of each element, in ascending order. */
    private record Owners(Frame lists, IntUnaryOperator rowOf) {}

    private Frame(int size, IntFunction<Vector> slots, @Nullable Owners owners) {
        this.size = size;
        this.slots = slots;
        this.owners = owners;
    }

    public static Frame of(Batch batch) {
        return new Frame(batch.size(), batch::column, null);
    }

    /** Returns a frame that fetches each column when it is first read. */
    public static Frame lazy(int size, IntFunction<Vector> columns) {
        return lazy(size, columns, null);
    }

    private static Frame lazy(int size, IntFunction<Vector> columns, @Nullable Owners owners) {
        Map<Integer, Vector> fetched = new HashMap<>();
        return new Frame(size, slot -> fetched.computeIfAbsent(slot, columns::apply), owners);
    }

    public int size() {
        return size;
    }

    Vector column(int index) {
        return slots.apply(index);
    }

    Vector element(int depth) {
        return slots.apply(-1 - depth);
    }

    Frame pick(int[] rows) {
        Owners all = owners;
        return rows.length == size
                ? this
                : lazy(
                        rows.length,
                        slot -> slots.apply(slot).gather(rows, rows.length),
                        all == null ? null : new Owners(all.lists, row -> all.rowOf.applyAsInt(rows[row])));
    }

    Frame elementsOf(ListVector lists, int depth) {
        int[] rows = new int[lists.elements().size()];
        for (int row = 0; row < lists.size(); row++) {
            Arrays.fill(rows, lists.offsets()[row], lists.offsets()[row + 1], row);
        }
        return lazy(
                rows.length,
                slot -> slot == -1 - depth
                        ? lists.elements()
                        : slots.apply(slot).gather(rows, rows.length),
                new Owners(this, element -> rows[element]));
    }

    /** In a frame of elements, computes a term for just the lists that have one here, and gives each its list's value. */
    Vector oncePerList(Term term, Faults faults) {
        Owners of = Objects.requireNonNull(owners);
        int[] lists = new int[size];
        int[] starts = new int[size + 1];
        int[] picks = new int[size];
        int count = 0;
        for (int element = 0; element < size; element++) {
            int list = of.rowOf.applyAsInt(element);
            if (count == 0 || lists[count - 1] != list) {
                lists[count++] = list;
            }
            starts[count] = element + 1;
            picks[element] = count - 1;
        }
        Vector values =
                term.evaluate(of.lists.pick(Arrays.copyOf(lists, count)), (list, column, value, rule, cause) -> {
                    for (int element = starts[list]; element < starts[list + 1]; element++) {
                        faults.report(element, column, value, rule, cause);
                    }
                });
        return values.gather(picks, size);
    }
}
