package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.schemas.vector.VectorBuilder;
import dev.schemas.vector.Words;
import java.util.Arrays;

/** JSON text as UTF-8, in an array that grows. Used on one thread. */
public final class JsonOutput {
    /** What {@link Words#copy} may write past the end of a value, and two quotes. */
    private static final int SLACK = 24;

    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long ABOVE_CONTROLS = Words.repeat(0xE0);

    private byte[] bytes;
    private int length;

    public JsonOutput(int capacity) {
        bytes = new byte[capacity + SLACK];
    }

    /** Returns the array, whose first {@link #length} bytes are the text. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public void clear() {
        length = 0;
    }

    /** Appends an ASCII character. */
    public void append(char character) {
        reserve(1);
        bytes[length++] = (byte) character;
    }

    void append(byte[] data, int from, int to) {
        reserve(to - from);
        Words.copy(data, from, bytes, length, to - from);
        length += to - from;
    }

    /** Appends a string that needs no escapes. */
    void appendQuoted(byte[] data, int from, int to) {
        reserve(to - from);
        byte[] out = bytes;
        int at = length;
        out[at] = '"';
        Words.copy(data, from, out, at + 1, to - from);
        out[at + 1 + to - from] = '"';
        length = at + 2 + to - from;
    }

    void appendString(byte[] data, int from, int to) {
        if (needsEscapes(data, from, to)) {
            byte[] escaped = JsonStringEncoder.getInstance().quoteAsUTF8(new String(data, from, to - from, UTF_8));
            appendQuoted(escaped, 0, escaped.length);
        } else {
            appendQuoted(data, from, to);
        }
    }

    static boolean needsEscapes(byte[] data, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.getPadded(data, at);
            long special = Words.equalBytes(word, QUOTES)
                    | Words.equalBytes(word, BACKSLASHES)
                    | Words.equalBytes(word & ABOVE_CONTROLS, 0);
            if (special != 0 && Long.numberOfTrailingZeros(special) >>> 3 < to - at) {
                return true;
            }
        }
        return false;
    }

    private void reserve(int more) {
        if (more > bytes.length - SLACK - length) {
            bytes = Arrays.copyOf(bytes, VectorBuilder.grown(bytes.length, (long) length + more + SLACK));
        }
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }
}
