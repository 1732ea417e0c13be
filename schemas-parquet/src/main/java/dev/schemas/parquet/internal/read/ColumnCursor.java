package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.Depth;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.util.ArrayList;
import java.util.List;

/** Reads one column of a chunk, a batch of rows at a time. */
final class ColumnCursor {
    private record Stretch(PageLevels levels, int from, int to) {}

    private final PageRun run;
    private final Depth depth;
    private final ValueCopier copier;
    private int rowsLeft;
    /** How many of the rows that begin in the first page are behind, and the entry after them; -1 before the start. */
    private int rowInPage;

    private int entry = -1;

    ColumnCursor(PageRun run) {
        this.run = run;
        depth = run.leaf().depth();
        copier = new ValueCopier(run.leaf().storedAs(), run.dictionary());
        rowsLeft = run.rows();
        rowInPage = run.skippedRows();
    }

    Shape.Leaf leaf() {
        return run.leaf();
    }

    /** Decodes the first page and the dictionary, unless another chunk has taken that on. */
    void decodeUnclaimed() {
        if (!run.pages().isEmpty() && run.pages().getFirst().claim()) {
            run.pages().getFirst().load();
            if (run.dictionary() != null) {
                run.dictionary().entries();
            }
        }
    }

    ColumnSlice read(int rows) {
        List<Stretch> stretches = new ArrayList<>(2);
        List<ValueCopier.Range> ranges = new ArrayList<>(2);
        int wanted = rows;
        long entries = 0;
        int present = 0;
        // After its last row has begun, a repeated column may still go on in the next page.
        while (!run.pages().isEmpty() && (wanted > 0 || depth.repetition() > 0)) {
            DataPage.Loaded page = run.pages().getFirst().load();
            PageLevels levels = page.levels();
            int from = entry < 0 ? levels.entryOfRow(rowInPage) : entry;
            int taken = Math.min(wanted, levels.rows() - rowInPage);
            wanted -= taken;
            rowInPage += taken;
            entry = levels.entryOfRow(rowInPage);
            stretches.add(new Stretch(levels, from, entry));
            entries += entry - from;
            run.limits().checkCell(entries / rows * Long.BYTES);
            int first = levels.valuesBefore(from);
            int count = levels.valuesBefore(entry) - first;
            if (count > 0) {
                ranges.add(new ValueCopier.Range(page.values(), first, count));
                present += count;
            }
            if (entry < levels.entries()) {
                break;
            }
            run.pages().removeFirst();
            rowInPage = 0;
            entry = 0;
        }
        rowsLeft -= rows;
        if (wanted > 0 || (rowsLeft == 0 && run.isLast() && !run.pages().isEmpty())) {
            throw Unreadable.damaged("the column does not have as many rows as its row group");
        }
        return slice(stretches, ranges, run.limits().checkPage(entries * Long.BYTES) / Long.BYTES, present);
    }

    private ColumnSlice slice(List<Stretch> stretches, List<ValueCopier.Range> ranges, int entries, int present) {
        short[] repetitions = depth.repetition() > 0 ? new short[entries] : null;
        short[] definitions = present < entries ? new short[entries] : null;
        int at = 0;
        int seen = 0;
        for (Stretch stretch : stretches) {
            seen |= stretch.levels.seenDefinitions();
            if (repetitions != null) {
                stretch.levels.copyRepetitions(stretch.from, stretch.to, repetitions, at);
            }
            if (definitions != null) {
                stretch.levels.copyDefinitions(stretch.from, stretch.to, definitions, at);
            }
            at += stretch.to - stretch.from;
        }
        Levels levels = new Levels(entries, repetitions, definitions, seen);
        int size = depth.repetition() == 0 ? entries : levels.mayHoldNull(depth) ? levels.count(depth) : present;
        boolean[] nulls = size == present ? null : levels.nulls(depth, size);
        if (nulls == null && size != present) {
            throw Unreadable.damaged("a page has levels that its schema does not allow");
        }
        return new ColumnSlice(levels, copier.copy(ranges, size, nulls));
    }
}
