package dev.schemas.file.internal;

import dev.schemas.file.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Files that end in {@code .gz}. */
public final class Gzip implements Compression {
    private static final int BUFFER = 1 << 16;

    @Override
    public String extension() {
        return "gz";
    }

    @Override
    public InputStream decompress(InputStream in) throws IOException {
        return new GZIPInputStream(in, BUFFER);
    }

    @Override
    public OutputStream compress(OutputStream out) throws IOException {
        return new GZIPOutputStream(out, BUFFER);
    }
}
