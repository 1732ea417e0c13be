package dev.schemas.internal.term;

import dev.schemas.batch.Batch;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** The columns that terms read: those of a batch, or of some of its rows, or repeated for the elements of a list. */
public final class Frame {
    private final int size;
    /** Columns from zero up, and the elements of enclosing lists from -1 down. */
    private final IntFunction<Vector> slots;

    private Frame(int size, IntFunction<Vector> slots) {
        this.size = size;
        this.slots = slots;
    }

    public static Frame of(Batch batch) {
        return new Frame(batch.size(), batch::column);
    }

    /** Returns a frame that fetches each column when it is first read. */
    public static Frame lazy(int size, IntFunction<Vector> columns) {
        Map<Integer, Vector> fetched = new HashMap<>();
        return new Frame(size, slot -> fetched.computeIfAbsent(slot, columns::apply));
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
        return rows.length == size
                ? this
                : lazy(rows.length, slot -> slots.apply(slot).gather(rows, rows.length));
    }

    Frame elementsOf(ListVector lists, int depth) {
        int[] owners = new int[lists.elements().size()];
        for (int row = 0; row < lists.size(); row++) {
            Arrays.fill(owners, lists.offsets()[row], lists.offsets()[row + 1], row);
        }
        return lazy(
                owners.length,
                slot -> slot == -1 - depth
                        ? lists.elements()
                        : slots.apply(slot).gather(owners, owners.length));
    }
}
