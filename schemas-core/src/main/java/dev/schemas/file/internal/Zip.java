package dev.schemas.file.internal;

import dev.schemas.error.DamagedInput;
import dev.schemas.error.Messages;
import dev.schemas.file.Compression;
import dev.schemas.io.TaskContext;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** Files that end in {@code .zip} and hold one file. Folders, and the hidden files that a desktop adds, do not count. */
public final class Zip implements Compression {
    private static final Pattern HIDDEN = Pattern.compile("(^|/)(__MACOSX/|\\.[^/.])");

    /** Returns the name of the file in a zip. */
    public static String nameInside(InputStream in) throws IOException {
        try (OnlyFile file = new OnlyFile(in)) {
            return file.name;
        }
    }

    @Override
    public String extension() {
        return "zip";
    }

    @Override
    public InputStream decompress(InputStream in) throws IOException {
        return new OnlyFile(in);
    }

    @Override
    public OutputStream compress(OutputStream out) throws IOException {
        return start(out, "data");
    }

    @Override
    public OutputStream compress(OutputStream out, String name, TaskContext context) throws IOException {
        return start(out, name.replaceFirst("^\\.+", "").replace(':', '-').replace('\\', '-'));
    }

    private static OutputStream start(OutputStream out, String name) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(out);
        ZipEntry entry = new ZipEntry(name);
        // The same rows give the same bytes, in any zone and on any day.
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        return zip;
    }

    private static final class OnlyFile extends BulkInput {
        private final ZipInputStream zip;
        private final String name;

        OnlyFile(InputStream in) throws IOException {
            // Names that are not marked as UTF-8 may be in any encoding, and Latin-1 refuses none.
            zip = new ZipInputStream(new BufferedInputStream(in, 1 << 16), StandardCharsets.ISO_8859_1);
            String first = nextFile();
            if (first == null) {
                throw new DamagedInput("this is not .zip as the extension says, or the zip is empty or cut off", null);
            }
            name = first;
        }

        @Override
        int readSome(byte[] into, int offset, int length) throws IOException {
            int read = zip.read(into, offset, length);
            String second = read < 0 ? nextFile() : null;
            if (second != null) {
                throw new DamagedInput(
                        "the zip holds " + Messages.quote(name) + " and " + Messages.quote(second)
                                + ", but only a zip of one file is read; unpack it, or name one as jar:file:/path.zip!/name",
                        null);
            }
            return read;
        }

        private @Nullable String nextFile() throws IOException {
            ZipEntry entry = zip.getNextEntry();
            while (entry != null
                    && (entry.isDirectory() || HIDDEN.matcher(entry.getName()).find())) {
                entry = zip.getNextEntry();
            }
            return entry == null ? null : entry.getName();
        }

        @Override
        public void close() throws IOException {
            zip.close();
        }
    }
}
