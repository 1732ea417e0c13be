package dev.schemas.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.DamagedInput;
import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Reads files of any text format as UTF-8. */
public final class TextFiles {
    /** Longer marks come before those that they start with. */
    private static final List<Mark> MARKS = List.of(
            new Mark("efbbbf", "UTF-8"),
            new Mark("fffe0000", "UTF-32LE"),
            new Mark("0000feff", "UTF-32BE"),
            new Mark("fffe", "UTF-16LE"),
            new Mark("feff", "UTF-16BE"));

    private record Mark(String hex, String charset) {}

    private TextFiles() {}

    /** Opens a file past its byte order mark, which overrules {@code otherwise}. The stream supports marks. */
    public static InputStream open(DataFile file, String otherwise, ReadMeter meter) throws IOException {
        InputStream in = InputStream.nullInputStream();
        try {
            in = new BufferedInputStream(file.stream(meter), 512);
            Charset charset = Charset.forName(readMark(in, otherwise));
            if (!charset.equals(UTF_8)) {
                in = new BufferedInputStream(new Transcoder(in, charset), 512);
            }
            return in;
        } catch (IOException e) {
            in.close();
            throw explain(file, 1, e);
        }
    }

    /** Returns where a file's text lies, if it is stored just as {@link #open} gives it and can be read from any position. */
    public static Optional<FileRange> asStored(DataFile file, String otherwise) throws IOException {
        long length = file.compression().isPresent() ? -1 : file.rangedLength();
        if (length < 0) {
            return Optional.empty();
        }
        try (InputStream in = file.stream()) {
            byte[] start = in.readNBytes(4);
            ByteArrayInputStream rest = new ByteArrayInputStream(start);
            return Charset.forName(readMark(rest, otherwise)).equals(UTF_8)
                    ? Optional.of(new FileRange(file, (long) start.length - rest.available(), length, length))
                    : Optional.empty();
        }
    }

    /**
     * Finds the encoding that a {@code charset} option names.
     *
     * @throws ValidationException if there is none
     */
    public static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new ValidationException(
                    "charset: there is no encoding " + Messages.quote(name)
                            + "; common ones are UTF-8, windows-1252, ISO-8859-1 and UTF-16LE",
                    e);
        }
    }

    /**
     * Returns how many rows of each file a schema is inferred from. The files share a sample of 20,000, but each has its
     * say, since it may have fields of its own.
     */
    public static int sampleRows(int files) {
        return Math.max(200, 20_000 / files);
    }

    /** Says what a failure to read means for the user. */
    public static SchemasException explain(DataFile file, long line, IOException failure) {
        String where = file + ":" + line + ": ";
        if (failure instanceof Transcoder.NotInCharset) {
            return new DataException(
                    where + failure.getMessage() + "; name the file's encoding with the charset option", failure);
        }
        if (failure instanceof DamagedInput) {
            return new DataException(where + failure.getMessage(), failure);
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
}
