package dev.schemas.file.internal;

import dev.schemas.error.DamagedInput;
import dev.schemas.file.Compression;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Decompresses, and says in the same words for every compression whether the data is cut off or damaged. */
public final class DecompressedInput extends BulkInput {
    private final Compression compression;
    private final Stored stored;
    private final InputStream plain;

    private DecompressedInput(Compression compression, Stored stored) throws IOException {
        this.compression = compression;
        this.stored = stored;
        try {
            plain = compression.decompress(stored);
        } catch (IOException e) {
            throw explained(e);
        }
    }

    /** Takes over {@code in}, and closes it if it fails. */
    public static InputStream open(Compression compression, InputStream in) throws IOException {
        try {
            return new DecompressedInput(compression, new Stored(in));
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
        try {
            int read = plain.read(into, offset, length);
            if (read < 0 && !stored.started) {
                throw new EOFException();
            }
            return read;
        } catch (IOException e) {
            throw explained(e);
        }
    }

    @Override
    public void close() throws IOException {
        plain.close();
    }

    private IOException explained(IOException failure) {
        if (stored.failure != null) {
            return stored.failure;
        }
        if (failure instanceof DamagedInput) {
            return failure;
        }
        boolean cutOff = failure instanceof EOFException || (stored.ended && !(failure instanceof ZipException));
        return new DamagedInput(
                cutOff
                        ? "the compressed data is cut off, so rows are missing; copy the file again"
                        : "the compressed data is damaged, or is not ." + compression.extension()
                                + " as the extension says (" + failure.getMessage()
                                + "); copy the file again, or rename it",
                failure);
    }

    /** Notes what the storage did, so that its failures are not blamed on the data. */
    private static final class Stored extends BulkInput {
        private final InputStream in;
        private boolean started;
        private boolean ended;
        private @Nullable IOException failure;

        Stored(InputStream in) {
            this.in = in;
        }

        @Override
        int readSome(byte[] into, int offset, int length) throws IOException {
            try {
                int read = in.read(into, offset, length);
                started |= read > 0;
                ended = read < 0;
                return read;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
