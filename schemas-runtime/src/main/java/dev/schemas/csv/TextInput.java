package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.DataException;
import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import dev.schemas.file.DataFile;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;

/** Opens a file as UTF-8, past its byte order mark and the lines that are to be skipped. */
final class TextInput {
    /** Longer marks come before those that they start with. */
    private static final List<Mark> MARKS = List.of(
            new Mark("efbbbf", "UTF-8"),
            new Mark("fffe0000", "UTF-32LE"),
            new Mark("0000feff", "UTF-32BE"),
            new Mark("fffe", "UTF-16LE"),
            new Mark("feff", "UTF-16BE"));

    private record Mark(String hex, String charset) {}

    private TextInput() {}

    static InputStream open(DataFile file, Settings settings) throws IOException {
        InputStream in = InputStream.nullInputStream();
        try {
            in = new BufferedInputStream(file.stream(), 512);
            Charset charset = Charset.forName(readMark(in, settings.charset));
            if (!charset.equals(UTF_8)) {
                in = new BufferedInputStream(new Transcoder(in, charset), 512);
            }
            skipLines(in, settings.skipLines);
            return in;
        } catch (IOException e) {
            in.close();
            throw explain(file, 1, e);
        }
    }

    /** Says what a failure to read means for the user. */
    static SchemasException explain(DataFile file, long line, IOException failure) {
        String where = file + ":" + line + ": ";
        if (failure instanceof Transcoder.NotInCharset) {
            return new DataException(
                    where + failure.getMessage() + "; name the file's encoding with the charset option", failure);
        }
        if (failure instanceof EOFException && file.compression().isPresent()) {
            return new DataException(
                    where + "the compressed data is cut off here, so rows are missing; copy the file again", failure);
        }
        if (failure instanceof java.util.zip.ZipException) {
            return new DataException(
                    where + "the compressed data is damaged, or not what the extension says: " + failure.getMessage(),
                    failure);
        }
        return StorageException.at(file.path(), failure);
    }

    private static String readMark(InputStream in, String otherwise) throws IOException {
        in.mark(4);
        String start = HexFormat.of().formatHex(in.readNBytes(4));
        in.reset();
        for (Mark mark : MARKS) {
            if (start.startsWith(mark.hex())) {
                in.skipNBytes(mark.hex().length() / 2);
                return mark.charset();
            }
        }
        return otherwise;
    }

    private static void skipLines(InputStream in, int count) throws IOException {
        int next = 0;
        for (int left = count; left > 0 && next >= 0; ) {
            next = in.read();
            if (next == '\r') {
                in.mark(1);
                if (in.read() != '\n') {
                    in.reset();
                }
            }
            left -= next == '\r' || next == '\n' ? 1 : 0;
        }
    }
}
