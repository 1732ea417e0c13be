package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Messages;
import dev.schemas.type.EnumType;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Maps an enum. Symbols are looked up by their bytes, so no cell becomes a string. */
final class EnumMapping extends LeafMapping {
    private final Enum<?>[] constants;
    private final BytesVector symbols;

    /** An open-addressing table of ordinals plus one. */
    private final int[] slots;

    EnumMapping(EnumType type, Enum<?>[] constants) {
        super(type);
        this.constants = constants;
        this.symbols =
                Mappings.TEXT.encode(type.symbols().toArray(), Faults.THROW).asBytes();
        this.slots = new int[Integer.highestOneBit(constants.length + 1) * 8];
        for (int ordinal = 0; ordinal < constants.length; ordinal++) {
            slots[slotOf(symbols, ordinal)] = ordinal + 1;
        }
    }

    @Override
    void decodeInto(@Nullable Object[] out, Vector vector, Faults faults) {
        boolean[] nulls = vector.nulls();
        if (vector instanceof DictionaryVector encoded && encoded.dictionary().size() <= out.length) {
            int[] ids = encoded.ids();
            @Nullable Object[] entries = new Object[encoded.dictionary().size()];
            for (int row = 0; row < out.length; row++) {
                if (nulls == null || !nulls[row]) {
                    int id = ids[row];
                    if (entries[id] == null) {
                        entries[id] = find(encoded.dictionary(), id, row, faults);
                    }
                    out[row] = entries[id];
                }
            }
        } else {
            BytesVector text = vector.asBytes();
            for (int row = 0; row < out.length; row++) {
                if (nulls == null || !nulls[row]) {
                    out[row] = find(text, row, row, faults);
                }
            }
        }
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        int[] ids = new int[values.length];
        boolean[] nulls = null;
        for (int row = 0; row < ids.length; row++) {
            if (values[row] instanceof Enum<?> constant) {
                ids[row] = constant.ordinal();
            } else {
                nulls = mark(nulls, row, ids.length);
            }
        }
        return new DictionaryVector(ids.length, symbols, ids, nulls);
    }

    private @Nullable Object find(BytesVector text, int index, int row, Faults faults) {
        int ordinal = slots[slotOf(text, index)] - 1;
        if (ordinal < 0) {
            faults.report(row, text.string(index), "is not one of " + Messages.list(((EnumType) type).symbols()));
            return null;
        }
        return constants[ordinal];
    }

    /** Returns the slot that holds a symbol, or the free one where it would go. */
    private int slotOf(BytesVector text, int index) {
        byte[] data = text.data();
        int from = text.offsets()[index];
        int to = text.offsets()[index + 1];
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = 31 * hash + data[i];
        }
        int[] offsets = symbols.offsets();
        int slot = (hash ^ (hash >>> 16)) & (slots.length - 1);
        while (slots[slot] != 0
                && !Arrays.equals(data, from, to, symbols.data(), offsets[slots[slot] - 1], offsets[slots[slot]])) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
