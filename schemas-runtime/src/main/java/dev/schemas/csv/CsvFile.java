package dev.schemas.csv;

import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.file.DataFile;
import dev.schemas.file.ReadMeter;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A file whose delimiter and header are known.
 *
 * @param settings the options, with the delimiter filled in
 * @param header the line that gave the names, or null if none did
 * @param dataStart how many bytes of text, after the lines of {@code skipLines}, come before the first row
 * @param checksum that of those bytes
 * @param skippedLines how many lines before the first row are not the header
 */
record CsvFile(
        DataFile file,
        Settings settings,
        List<String> columns,
        @Nullable Header header,
        int dataStart,
        long checksum,
        long firstLine,
        long skippedLines)
        implements Serializable {
    /** A header as the file spells it. */
    record Header(long line, List<String> cells) implements Serializable {}

    static long checksum(byte[] data, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(data, 0, length);
        return checksum.getValue();
    }

    /** Names the header in a message. */
    String where() {
        return header == null ? file.path() : file + ":" + header.line();
    }

    /** Opens the file at its first row. */
    BlockReader open(ReadMeter meter) throws IOException {
        InputStream in = TextInput.open(file, settings, meter);
        try {
            byte[] before = in.readNBytes(dataStart);
            if (checksum(before, before.length) != checksum) {
                throw new DataException(file + ": the header changed after the job began; run it again");
            }
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
        return new BlockReader(file, in, firstLine, settings, blockBytes());
    }

    /** A wide file gets larger blocks, so that each column's loop still has some rows to run over. */
    int blockBytes() {
        return settings.blockBytes * Math.min(4, 1 + columns.size() / 100);
    }

    /** Says what is wrong with a row that has another number of cells than there are columns. */
    String raggedRule(int cells) {
        return "the row has " + cells + (cells == 1 ? " cell" : " cells") + ", but "
                + (header == null ? "there should be " : "the header on line " + header.line() + " has ")
                + columns.size() + " (the delimiter is " + Messages.quote(String.valueOf(settings.delimiterOrUsual()))
                + "); "
                + (cells > columns.size()
                        ? "a cell that holds the delimiter needs quotes, and titles above a header need skipLines(n)"
                        : "notes below the table need skipLastLines(n), and comments need comment(c)");
    }
}
