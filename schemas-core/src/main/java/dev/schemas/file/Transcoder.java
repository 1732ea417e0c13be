package dev.schemas.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Turns another encoding into UTF-8. Unlike a Reader, it gives all text before a bad byte, so its line is known. */
final class Transcoder extends InputStream {
    private static final int BUFFER = 8192;

    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).flip();
    private final CharBuffer chars = CharBuffer.allocate(BUFFER);
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean ended;

    /** The input has bytes that its encoding does not. */
    static final class NotInCharset extends IOException {
        NotInCharset(Charset charset) {
            super("these bytes are not valid " + charset);
        }
    }

    Transcoder(InputStream in, Charset charset) {
        this.in = in;
        this.decoder = charset.newDecoder();
    }

    @Override
    public int read() throws IOException {
        return fill() ? ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean fill() throws IOException {
        while (!ready.hasRemaining()) {
            CoderResult result = decoder.decode(bytes, chars.clear(), ended);
            if (chars.position() > 0) {
                ready = ByteBuffer.wrap(chars.flip().toString().getBytes(UTF_8));
            } else if (result.isError()) {
                throw new NotInCharset(decoder.charset());
            } else if (ended) {
                return false;
            } else {
                int count = in.read(bytes.compact().array(), bytes.position(), bytes.remaining());
                ended = count < 0;
                bytes.position(bytes.position() + Math.max(count, 0)).flip();
            }
        }
        return true;
    }
}
