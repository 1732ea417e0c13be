package dev.schemas.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;

/** The bytes of one text while it is put together. */
final class TextBuffer {
    private byte[] data = new byte[64];
    private int length;

    void clear() {
        length = 0;
    }

    void add(byte[] bytes, int from, int to) {
        reserve(to - from);
        System.arraycopy(bytes, from, data, length, to - from);
        length += to - from;
    }

    void add(Operands in, int argument, int row) {
        add(in.data(argument), in.from(argument, row), in.to(argument, row));
    }

    void add(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        add(bytes, 0, bytes.length);
    }

    /** Changes the case of the 26 ASCII letters from {@code first} on. */
    void flipCase(char first) {
        for (int i = 0; i < length; i++) {
            data[i] = (byte) (data[i] >= first && data[i] < first + 26 ? data[i] ^ 0x20 : data[i]);
        }
    }

    void appendTo(BytesBuilder out) {
        out.append(data, 0, length);
    }

    private void reserve(int more) {
        if (more > data.length - length) {
            data = Arrays.copyOf(data, VectorBuilder.grown(data.length, (long) length + more));
        }
    }
}
