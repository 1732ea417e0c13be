package dev.schemas.csv;

import dev.schemas.error.DataException;
import dev.schemas.file.FileRange;
import dev.schemas.file.ReadMeter;
import dev.schemas.file.TextFiles;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Whole rows of a file, which start on {@code line}. */
record Stretch(FileRange range, long line) implements Serializable {
    /**
     * Cuts a file's rows into stretches of about a size, or gives none if its stored bytes are not its text. Only a scan from
     * the start can tell a row's end from a quoted line break, and count the lines.
     */
    static List<Stretch> of(CsvFile file, long bytes) throws IOException {
        FileRange text =
                TextFiles.asStored(file.file(), file.settings().charset).orElse(null);
        if (text == null) {
            return List.of();
        }
        long from = text.from() + TextInput.skippedBytes(text, file.settings()) + file.dataStart();
        long line = file.firstLine();
        List<Stretch> stretches = new ArrayList<>();
        try (BlockReader blocks = file.open(new ReadMeter())) {
            Block block = new Block();
            for (long at = from; blocks.next(block); at += block.length) {
                if (at - from >= bytes) {
                    stretches.add(new Stretch(text.between(from, at), line));
                    from = at;
                    line = block.firstLine;
                }
            }
        } catch (DataException damage) {
            // The last stretch meets it again, after the rows that come before.
        }
        stretches.add(new Stretch(text.between(from, text.to()), line));
        return stretches;
    }

    BlockReader open(CsvFile file) throws IOException {
        Settings settings =
                range.to() == range.length() ? file.settings() : file.settings().with(copy -> copy.skipLastLines = 0);
        return new BlockReader(file.file(), range.open(), line, settings, file.blockBytes());
    }
}
