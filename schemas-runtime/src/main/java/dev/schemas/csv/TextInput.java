package dev.schemas.csv;

import dev.schemas.file.DataFile;
import dev.schemas.file.FileRange;
import dev.schemas.file.ReadMeter;
import dev.schemas.file.TextFiles;
import java.io.IOException;
import java.io.InputStream;

/** Opens a file as UTF-8, past its byte order mark and the lines that are to be skipped. */
final class TextInput {
    private TextInput() {}

    static InputStream open(DataFile file, Settings settings, ReadMeter meter) throws IOException {
        InputStream in = TextFiles.open(file, settings.charset, meter);
        try {
            skipLines(in, settings.skipLines);
            return in;
        } catch (IOException e) {
            in.close();
            throw TextFiles.explain(file, 1, e);
        }
    }

    /** Returns how many bytes of a text the lines that are to be skipped take. */
    static long skippedBytes(FileRange text, Settings settings) throws IOException {
        try (InputStream in = text.open()) {
            return skipLines(in, settings.skipLines);
        }
    }

    private static long skipLines(InputStream in, int count) throws IOException {
        long bytes = 0;
        int next = 0;
        for (int left = count; left > 0 && next >= 0; ) {
            next = in.read();
            bytes += next < 0 ? 0 : 1;
            if (next == '\r') {
                in.mark(1);
                if (in.read() == '\n') {
                    bytes++;
                } else {
                    in.reset();
                }
            }
            left -= next == '\r' || next == '\n' ? 1 : 0;
        }
        return bytes;
    }
}
