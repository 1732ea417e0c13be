package dev.schemas.compression.internal;

import dev.schemas.file.Compression;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Files that end in {@code .bz2}. */
public final class Bzip2 implements Compression {
    @Override
    public String extension() {
        return "bz2";
    }

    @Override
    public InputStream decompress(InputStream in) throws IOException {
        // Parallel compressors write many streams into one file, and by default only the first would be read.
        return new BZip2CompressorInputStream(new BufferedInputStream(in, 1 << 16), true);
    }

    @Override
    public OutputStream compress(OutputStream out) throws IOException {
        return new BZip2CompressorOutputStream(out);
    }
}
