package dev.schemas.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.BooleanSupplier;

/** Standard output, which remembers whether a write failed because the other end of a pipe was closed. */
final class StandardOutput extends FilterOutputStream {
    private final BooleanSupplier isPipe;
    private volatile boolean readerHasLeft;

    StandardOutput(OutputStream out, BooleanSupplier isPipe) {
        super(out);
        this.isPipe = isPipe;
    }

    static StandardOutput ofProcess() {
        FileOutputStream out = new FileOutputStream(FileDescriptor.out);
        // The text of the error depends on the locale; but a file on a full disk has a position, and a pipe has none.
        return new StandardOutput(out, () -> {
            try {
                return out.getChannel().position() < 0;
            } catch (IOException e) {
                return true;
            }
        });
    }

    @Override
    public void write(byte[] data, int offset, int length) throws IOException {
        try {
            out.write(data, offset, length);
        } catch (IOException e) {
            readerHasLeft = isPipe.getAsBoolean();
            throw e;
        }
    }

    boolean readerHasLeft() {
        return readerHasLeft;
    }
}
