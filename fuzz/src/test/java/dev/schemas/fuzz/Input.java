package dev.schemas.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** An input whose first bytes choose options, and whose other bytes are what is parsed. */
public final class Input {
    private final byte[] bytes;
    private int next;

    public Input(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns the input that makes these choices and then holds {@code content}. */
    public static byte[] of(byte[] content, int... choices) {
        byte[] input = new byte[choices.length + content.length];
        for (int i = 0; i < choices.length; i++) {
            input[i] = (byte) choices[i];
        }
        System.arraycopy(content, 0, input, choices.length, content.length);
        return input;
    }

    /** Writes a new file, since ext4 waits for the disk when an old one is overwritten. */
    public static void save(Path file, byte[] content) throws IOException {
        Files.deleteIfExists(file);
        Files.write(file, content);
    }

    public <T> T pick(List<T> options) {
        return options.get(next < bytes.length ? Byte.toUnsignedInt(bytes[next++]) % options.size() : 0);
    }

    public byte[] rest() {
        return Arrays.copyOfRange(bytes, next, bytes.length);
    }
}
