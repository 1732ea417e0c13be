package dev.schemas.csv;

import dev.schemas.text.Slices;
import java.util.Arrays;

/** Cells of which some are spelt anew. New spellings go behind a copy of the bytes, made at the first change. */
final class Changes {
    private final Slices cells;
    private final byte[] nullText;
    private final int[] starts;
    private byte[] data;
    private int length;
    private int nullStart = -1;

    /** Takes over the ends of the slices. */
    Changes(Slices cells, byte[] nullText) {
        this.cells = cells;
        this.nullText = nullText;
        this.starts = cells.starts().clone();
        this.data = cells.data();
        this.length = data.length;
    }

    void setNull(int row) {
        if (nullStart < 0) {
            nullStart = length;
            replace(row, nullText);
        }
        starts[row] = nullText.length == 0 ? 0 : nullStart;
        cells.ends()[row] = starts[row] + nullText.length;
    }

    void replace(int row, byte[] spelling) {
        reserve(spelling.length);
        System.arraycopy(spelling, 0, data, length, spelling.length);
        starts[row] = length;
        length += spelling.length;
        cells.ends()[row] = length;
    }

    void quote(int row, Settings settings, boolean apostrophe) {
        int from = starts[row];
        int to = cells.ends()[row];
        reserve(2L * (to - from) + 4);
        byte[] out = data;
        byte quote = (byte) settings.quote;
        int escape = settings.escape;
        byte before = escape == Settings.NONE ? quote : (byte) escape;
        int end = length;
        out[end++] = quote;
        if (apostrophe) {
            if (quote == '\'') {
                out[end++] = before;
            }
            out[end++] = '\'';
        }
        for (int at = from; at < to; at++) {
            byte next = out[at];
            if (next == quote || next == before) {
                out[end++] = before;
            }
            out[end++] = next;
        }
        out[end++] = quote;
        starts[row] = length;
        cells.ends()[row] = end;
        length = end;
    }

    Slices slices() {
        return new Slices(data, starts, cells.ends(), cells.count(), cells.nulls());
    }

    private void reserve(long more) {
        if (more > data.length - length) {
            data = Arrays.copyOf(data, Math.toIntExact(length + Math.max(more, length / 2) + 16));
        }
    }
}
