package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.type.Layout;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import java.util.List;

/** Rows in the text format of PostgreSQL's COPY. */
final class TabbedText {
    /** For each byte, the letter of its escape, or 0. */
    private static final byte[] ESCAPES = new byte[256];

    static {
        ESCAPES['\\'] = '\\';
        ESCAPES['\t'] = 't';
        ESCAPES['\n'] = 'n';
        ESCAPES['\r'] = 'r';
    }

    private TabbedText() {}

    /** Returns one line for each row, with tabs between its values. */
    static byte[] lines(List<Type> types, Batch batch) {
        int size = batch.size();
        BytesVector[] columns = new BytesVector[types.size()];
        int[] cursors = new int[size + 1];
        for (int i = 0; i < columns.length; i++) {
            BytesVector text = PostgresText.print(types.get(i), batch.column(i));
            columns[i] = types.get(i).layout() == Layout.LONG || types.get(i).isFloating() ? text : escaped(text);
            for (int row = 0; row < size; row++) {
                cursors[row + 1] += 1 + (columns[i].isNull(row) ? 2 : columns[i].length(row));
            }
        }
        for (int row = 0; row < size; row++) {
            cursors[row + 1] = Math.addExact(cursors[row + 1], cursors[row]);
        }
        byte[] out = new byte[cursors[size]];
        for (int i = 0; i < columns.length; i++) {
            place(columns[i], (byte) (i == columns.length - 1 ? '\n' : '\t'), cursors, out);
        }
        return out;
    }

    private static void place(BytesVector column, byte end, int[] cursors, byte[] out) {
        byte[] data = column.data();
        int[] offsets = column.offsets();
        for (int row = 0; row < column.size(); row++) {
            int at = cursors[row];
            if (column.isNull(row)) {
                out[at++] = '\\';
                out[at++] = 'N';
            } else {
                int length = offsets[row + 1] - offsets[row];
                System.arraycopy(data, offsets[row], out, at, length);
                at += length;
            }
            out[at] = end;
            cursors[row] = at + 1;
        }
    }

    private static BytesVector escaped(BytesVector text) {
        byte[] data = text.data();
        int[] offsets = text.offsets();
        int size = text.size();
        int escapes = 0;
        for (int at = offsets[0]; at < offsets[size]; at++) {
            escapes += ESCAPES[data[at] & 0xFF] == 0 ? 0 : 1;
        }
        if (escapes == 0) {
            return text;
        }
        byte[] out = new byte[Math.addExact(offsets[size] - offsets[0], escapes)];
        int[] ends = new int[size + 1];
        int written = 0;
        for (int row = 0; row < size; row++) {
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                byte escape = ESCAPES[data[at] & 0xFF];
                if (escape != 0) {
                    out[written++] = '\\';
                }
                out[written++] = escape == 0 ? data[at] : escape;
            }
            ends[row + 1] = written;
        }
        return new BytesVector(size, out, ends, text.nulls());
    }
}
