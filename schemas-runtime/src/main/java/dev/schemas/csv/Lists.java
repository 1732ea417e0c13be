package dev.schemas.csv;

import dev.schemas.batch.Faults;
import dev.schemas.text.CellRules;
import dev.schemas.text.Slices;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ListVector;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/**
 * Lists inside cells, cut at their separator. An empty cell has no elements.
 *
 * @param offsets where each cell's elements start
 */
record Lists(int[] offsets, Slices elements) {
    static Lists split(Slices cells, Settings settings) {
        byte[] data = cells.data();
        int[] offsets = new int[cells.count() + 1];
        int[] starts = new int[cells.count() + 1];
        int[] ends = new int[starts.length];
        int count = 0;
        for (int row = 0; row < cells.count(); row++) {
            int from = cells.starts()[row];
            int to = cells.ends()[row];
            for (int at = from; at <= to && from < to; ) {
                if (count == starts.length) {
                    starts = Arrays.copyOf(starts, 2 * count);
                    ends = Arrays.copyOf(ends, 2 * count);
                }
                int end = Math.min(to, Cells.indexOf(data, at, to, settings.listSeparator));
                starts[count] = settings.trim ? CellRules.skipSpaces(data, at, end) : at;
                ends[count] = settings.trim ? CellRules.skipSpacesBack(data, starts[count], end) : end;
                count++;
                at = end + 1;
            }
            offsets[row + 1] = count;
        }
        return new Lists(offsets, new Slices(data, starts, ends, count, null));
    }

    /** Joins the spelt elements of each list, and reports a list that would not read back the same. */
    static BytesVector join(ListVector lists, BytesVector elements, Type element, Settings settings, Faults faults) {
        BytesBuilder out = new BytesBuilder(lists.size());
        ByteArrayOutputStream cell = new ByteArrayOutputStream();
        int[] offsets = lists.offsets();
        for (int row = 0; row < lists.size(); row++) {
            cell.reset();
            for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                if (i > offsets[row]) {
                    cell.write(settings.listSeparator);
                }
                if (!elements.isNull(i)) {
                    cell.write(elements.data(), elements.offsets()[i], elements.length(i));
                    if (elements.string(i).indexOf(settings.listSeparator) >= 0) {
                        faults.report(
                                row, elements.string(i), "holds the list separator; choose another listSeparator");
                    }
                } else if (CellRules.isText(element) || element == Scalar.BINARY) {
                    faults.report(row, null, "holds a null, which a list of text in a cell cannot");
                }
            }
            if (cell.size() == 0 && offsets[row + 1] > offsets[row]) {
                faults.report(row, null, "holds one empty element, which in a cell would read as the empty list");
            }
            if (lists.isNull(row)) {
                out.appendNull();
            } else {
                out.append(cell.toByteArray());
            }
        }
        return out.build();
    }
}
