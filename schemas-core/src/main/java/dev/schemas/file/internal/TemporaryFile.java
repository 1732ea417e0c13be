package dev.schemas.file.internal;

import dev.schemas.file.RandomInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** A local file with no name, which goes when it is closed or no longer held, or when the process ends. */
public final class TemporaryFile implements RandomInput {
    private final FileChannel channel;

    public TemporaryFile() throws IOException {
        channel = channel();
    }

    static FileChannel channel() throws IOException {
        return FileChannel.open(
                Files.createTempFile("schemas-", ".spool"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** Copies a stream, and closes it. */
    static TemporaryFile copyOf(InputStream in) throws IOException {
        try (in) {
            TemporaryFile file = new TemporaryFile();
            try {
                in.transferTo(file.output());
                return file;
            } catch (IOException | RuntimeException e) {
                file.close();
                throw e;
            }
        }
    }

    /** Returns a stream that appends. It has no buffer, and closing it closes the file. */
    public OutputStream output() {
        return Channels.newOutputStream(channel);
    }

    /** Returns a view that any number of readers may close. */
    public RandomInput shared() {
        return new RandomInput() {
            @Override
            public long length() throws IOException {
                return TemporaryFile.this.length();
            }

            @Override
            public void read(long position, byte[] into, int offset, int length) throws IOException {
                TemporaryFile.this.read(position, into, offset, length);
            }

            @Override
            public void close() {
                // The file goes with the last reference to it.
            }
        };
    }

    /** Tells whether it can be read. A thread that is interrupted in a read closes it. */
    public boolean isOpen() {
        return channel.isOpen();
    }

    @Override
    public long length() throws IOException {
        return channel.size();
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) throws IOException {
        new LocalStorage.Input(channel).read(position, into, offset, length);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
