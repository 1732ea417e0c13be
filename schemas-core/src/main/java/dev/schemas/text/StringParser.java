package dev.schemas.text;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import dev.schemas.vector.Words;

/** Copies text and checks that it is UTF-8. */
final class StringParser implements ColumnParser {
    @Override
    public Vector parse(Slices text, boolean cells, Faults faults) {
        Repeats.Found repeats = cells ? Repeats.find(text) : null;
        if (repeats != null) {
            BytesVector distinct = copy(repeats.distinct());
            if (Utf8.isValid(distinct)) {
                return new DictionaryVector(text.count(), distinct, repeats.ids(), text.nulls());
            }
        }
        BytesVector copy = copy(text);
        if (Utf8.isValid(copy)) {
            return copy;
        }
        Cursor cursor = new Cursor(text, false, faults);
        int[] ends = text.ends().clone();
        for (int row = 0; row < text.count(); row++) {
            boolean present = cursor.moveTo(row);
            if (!Utf8.isValid(text.data(), cursor.from, cursor.to)) {
                ends[row] = cursor.from;
                if (present) {
                    cursor.fail(row, new Misfit(null, Utf8.RULE));
                }
            }
        }
        return copy(new Slices(text.data(), text.starts(), ends, text.count(), cursor.nulls()));
    }

    @Override
    public void append(VectorBuilder out, byte[] data, int from, int to) {
        if (!Utf8.isValid(data, from, to)) {
            throw new Misfit(null, Utf8.RULE);
        }
        ((BytesBuilder) out).append(data, from, to);
    }

    private static BytesVector copy(Slices text) {
        byte[] data = text.data();
        int[] starts = text.starts();
        int[] ends = text.ends();
        int count = text.count();
        int[] offsets = new int[count + 1];
        int total = 0;
        for (int row = 0; row < count; row++) {
            total += ends[row] - starts[row];
            offsets[row + 1] = total;
        }
        byte[] out = new byte[total + 32];
        // Copying a fixed number of words, and then writing over the surplus, spares a branch on each length.
        if (Words.fit(data, starts, ends, count, 2)) {
            for (int row = 0; row < count; row++) {
                Words.copyTwo(data, starts[row], out, offsets[row]);
            }
        } else {
            for (int row = 0; row < count; row++) {
                int from = starts[row];
                if (ends[row] - from <= 32 && from <= data.length - 32) {
                    Words.copyTwo(data, from, out, offsets[row]);
                    Words.copyTwo(data, from + 16, out, offsets[row] + 16);
                } else {
                    System.arraycopy(data, from, out, offsets[row], ends[row] - from);
                }
            }
        }
        return new BytesVector(count, out, offsets, text.nulls());
    }
}
