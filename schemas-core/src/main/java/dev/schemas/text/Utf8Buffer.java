package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;

/** Gathers the text that a parser hands over as characters, for {@link Slices} to point into. */
public final class Utf8Buffer {
    private byte[] data;
    private int length;

    /** The first half of a pair that ended the last piece, or 0. */
    private char half;

    public Utf8Buffer(int capacity) {
        data = new byte[capacity];
    }

    /** Returns the array, which the next append may replace. */
    public byte[] data() {
        return data;
    }

    public int length() {
        return length;
    }

    public void truncate(int kept) {
        length = kept;
    }

    public void append(byte[] bytes, int from, int to) {
        reserve(to - from);
        System.arraycopy(bytes, from, data, length, to - from);
        length += to - from;
    }

    public void append(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        append(bytes, 0, bytes.length);
    }

    /** Appends a piece of text, which may end between the halves of a surrogate pair. */
    public void append(char[] chars, int from, int count) {
        reserve(count);
        byte[] out = data;
        int start = length;
        int bits = 0;
        for (int i = 0; i < count; i++) {
            char unit = chars[from + i];
            bits |= unit;
            out[start + i] = (byte) unit;
        }
        if (bits < 0x80) {
            length += count;
            return;
        }
        char last = chars[from + count - 1];
        String whole = new String(chars, from, Character.isHighSurrogate(last) ? count - 1 : count);
        append(half == 0 ? whole : half + whole);
        half = whole.length() < count ? last : 0;
    }

    public String string(int from, int to) {
        return new String(data, from, to - from, UTF_8);
    }

    private void reserve(int more) {
        if (more > data.length - length) {
            data = Arrays.copyOf(data, VectorBuilder.grown(data.length, (long) length + more));
        }
    }
}
