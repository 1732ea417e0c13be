package dev.schemas.compression.internal;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.schemas.file.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Files that end in {@code .zst}. */
public class Zstandard implements Compression {
    /** Files that end in {@code .zstd}. */
    public static final class LongName extends Zstandard {
        @Override
        public String extension() {
            return "zstd";
        }
    }

    @Override
    public String extension() {
        return "zst";
    }

    @Override
    public InputStream decompress(InputStream in) throws IOException {
        return new ZstdInputStreamNoFinalizer(in);
    }

    @Override
    public OutputStream compress(OutputStream out) throws IOException {
        return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
    }
}
