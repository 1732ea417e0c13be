package dev.schemas.json;

import dev.schemas.error.DataException;
import dev.schemas.file.FileRange;
import dev.schemas.file.TextFiles;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whole lines of a file that has a row on each.
 *
 * @param line that on which they start
 * @param rowsBefore how many rows come before them
 */
record Stretch(FileRange range, long line, long rowsBefore) implements Serializable {
    /** Cuts a file into stretches of about a size, or gives none if it is no plain text with a row on each line. */
    static List<Stretch> of(Input.File input, Settings settings, long bytes) throws IOException {
        FileRange text = TextFiles.asStored(input.file(), settings.charset).orElse(null);
        if (text == null) {
            return List.of();
        }
        List<Stretch> stretches = new ArrayList<>();
        Stretch rest = new Stretch(text, 1, 0);
        try (BlockReader blocks = new BlockReader(input, settings, null, lines -> {})) {
            while (blocks.next() != null && blocks.isByLine()) {
                Stretch next = blocks.rest(text);
                if (next != null && next.range.from() - rest.range.from() >= bytes) {
                    stretches.add(new Stretch(
                            text.between(rest.range.from(), next.range.from()), rest.line, rest.rowsBefore));
                    rest = next;
                }
            }
        } catch (DataException damage) {
            // The last stretch meets it again, after the rows that come before.
        }
        return stretches.isEmpty()
                ? List.of()
                : Stream.concat(stretches.stream(), Stream.of(rest)).toList();
    }
}
