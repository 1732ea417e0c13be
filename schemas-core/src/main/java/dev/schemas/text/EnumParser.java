package dev.schemas.text;

import dev.schemas.batch.Faults;
import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.type.EnumType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import dev.schemas.vector.Words;
import java.util.Arrays;

/** Reads an enum's symbols, spelt exactly, as indexes into one dictionary. */
final class EnumParser implements ColumnParser {
    private final EnumType type;
    private final BytesVector symbols;
    private final int[] slots;

    EnumParser(EnumType type) {
        this.type = type;
        this.symbols = Values.toVector(Scalar.TEXT, type.symbols()).asBytes();
        this.slots = new int[Integer.highestOneBit(symbols.size() + 1) * 8];
        Arrays.fill(slots, -1);
        for (int id = 0; id < symbols.size(); id++) {
            slots[slotOf(symbols.data(), symbols.offsets()[id], symbols.offsets()[id + 1])] = id;
        }
    }

    @Override
    public Vector parse(Slices text, boolean cells, Faults faults) {
        int[] ids = new int[text.count()];
        Cursor cursor = new Cursor(text, cells, faults);
        for (int row = 0; row < ids.length; row++) {
            if (cursor.moveTo(row)) {
                int id = slots[slotOf(text.data(), cursor.from, cursor.to)];
                if (id >= 0) {
                    ids[row] = id;
                } else if (cursor.standsForNull()) {
                    cursor.setNull(row);
                } else {
                    cursor.fail(row, unknown());
                }
            }
        }
        return new DictionaryVector(ids.length, symbols, ids, cursor.nulls());
    }

    @Override
    public void append(VectorBuilder out, byte[] data, int from, int to) {
        if (slots[slotOf(data, from, to)] < 0) {
            throw unknown();
        }
        ((BytesBuilder) out).append(data, from, to);
    }

    /** Finds the slot that holds the text, or the free one where it would go. */
    private int slotOf(byte[] data, int from, int to) {
        int length = to - from;
        long word = length >= 8
                ? Words.get(data, from) + 31 * Words.get(data, to - 8)
                : Words.getPadded(data, from) & Words.firstBytes(length);
        int slot = (int) (((word + length) * 0x9E3779B97F4A7C15L) >>> 40) & (slots.length - 1);
        int[] offsets = symbols.offsets();
        while (slots[slot] >= 0
                && !Arrays.equals(data, from, to, symbols.data(), offsets[slots[slot]], offsets[slots[slot] + 1])) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private Misfit unknown() {
        return new Misfit(null, "is not one of " + Messages.list(type.symbols()));
    }
}
