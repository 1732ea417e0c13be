package dev.schemas.file.internal;

import dev.schemas.file.Compression;
import dev.schemas.io.TaskContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** Files that end in {@code .gz}. */
public final class Gzip implements Compression {
    private static final int BUFFER = 1 << 16;
    private static final int TRAILER = 8;

    @Override
    public String extension() {
        return "gz";
    }

    @Override
    public InputStream decompress(InputStream in) throws IOException {
        return new Members(new Counted(in));
    }

    @Override
    public OutputStream compress(OutputStream out) throws IOException {
        return new GZIPOutputStream(out, BUFFER);
    }

    @Override
    public OutputStream compress(OutputStream out, String name, TaskContext context) throws IOException {
        return new ParallelGzip(out, context);
    }

    /** The JDK ends without a word at a later member whose header is damaged, and the rows after it would be lost. */
    private static final class Members extends GZIPInputStream {
        private final Counted stored;
        private long filledTo;

        Members(Counted stored) throws IOException {
            super(stored, BUFFER);
            this.stored = stored;
        }

        @Override
        protected void fill() throws IOException {
            super.fill();
            filledTo = stored.position;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = super.read(into, offset, length);
            if (read < 0) {
                long end = filledTo - inf.getRemaining() + TRAILER;
                stored.transferTo(OutputStream.nullOutputStream());
                if (stored.contentEnd > end) {
                    throw new ZipException("what follows byte " + end + " is cut off, or is not gzip");
                }
            }
            return read;
        }
    }

    private static final class Counted extends BulkInput {
        private final InputStream in;
        private long position;
        /** Where the last byte ends that is not zero, since tapes and some tools pad with zeros. */
        private long contentEnd;

        Counted(InputStream in) {
            this.in = in;
        }

        @Override
        int readSome(byte[] into, int offset, int length) throws IOException {
            int read = in.read(into, offset, length);
            int content = read;
            while (content > 0 && into[offset + content - 1] == 0) {
                content--;
            }
            contentEnd = content > 0 ? position + content : contentEnd;
            position += Math.max(read, 0);
            return read;
        }

        /** The JDK looks for a further member only if bytes are available, and a slow pipe may have none yet. */
        @Override
        public int available() {
            return 1;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
