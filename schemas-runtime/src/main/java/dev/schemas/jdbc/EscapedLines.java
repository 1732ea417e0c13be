package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.type.Layout;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.util.List;
import java.util.function.BiFunction;

/** Rows in the text that a COPY reads: one on each line, with {@code \N} for null and an escape before special bytes. */
final class EscapedLines {
    static final EscapedLines POSTGRESQL = new EscapedLines('\t', '\\', "\\\t\n\r", "\\tnr");
    static final EscapedLines VERTICA = new EscapedLines('|', '^', "^|\n\r", "^|\n\r");

    private final byte delimiter;
    private final byte escape;
    /** For each byte, what follows the escape in its place, or 0. */
    private final byte[] letters = new byte[256];

    private EscapedLines(char delimiter, char escape, String special, String spelt) {
        this.delimiter = (byte) delimiter;
        this.escape = (byte) escape;
        for (int i = 0; i < special.length(); i++) {
            letters[special.charAt(i)] = (byte) spelt.charAt(i);
        }
    }

    byte[] of(List<Type> types, Batch batch, BiFunction<Type, Vector, BytesVector> printer) {
        int size = batch.size();
        BytesVector[] columns = new BytesVector[types.size()];
        int[] cursors = new int[size + 1];
        for (int i = 0; i < columns.length; i++) {
            BytesVector text = printer.apply(types.get(i), batch.column(i));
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
            place(columns[i], (byte) (i == columns.length - 1 ? '\n' : delimiter), cursors, out);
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

    private BytesVector escaped(BytesVector text) {
        byte[] data = text.data();
        int[] offsets = text.offsets();
        int size = text.size();
        int escapes = 0;
        for (int at = offsets[0]; at < offsets[size]; at++) {
            escapes += letters[data[at] & 0xFF] == 0 ? 0 : 1;
        }
        if (escapes == 0) {
            return text;
        }
        byte[] out = new byte[Math.addExact(offsets[size] - offsets[0], escapes)];
        int[] ends = new int[size + 1];
        int written = 0;
        for (int row = 0; row < size; row++) {
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                byte letter = letters[data[at] & 0xFF];
                if (letter != 0) {
                    out[written++] = escape;
                }
                out[written++] = letter == 0 ? data[at] : letter;
            }
            ends[row + 1] = written;
        }
        return new BytesVector(size, out, ends, text.nulls());
    }
}
