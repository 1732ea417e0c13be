package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.vector.BytesVector;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Checks that bytes are UTF-8. */
public final class Utf8 {
    /** What is said of a value that is not. */
    public static final String RULE =
            "is not valid UTF-8; if the file has another encoding, name it with the charset option,"
                    + " as in charset(\"windows-1252\")";

    private Utf8() {}

    public static boolean isAscii(byte[] data, int from, int to) {
        long bits = 0;
        int at = from;
        for (; at <= to - 8; at += 8) {
            bits |= Words.get(data, at);
        }
        for (; at < to; at++) {
            bits |= data[at];
        }
        return (bits & Words.HIGH_BITS) == 0;
    }

    public static boolean isValid(byte[] data, int from, int to) {
        if (isAscii(data, from, to)) {
            return true;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer bytes = ByteBuffer.wrap(data, from, to - from);
        CharBuffer discarded = CharBuffer.allocate(Math.min(to - from + 1, 2048));
        CoderResult result;
        do {
            result = decoder.decode(bytes, discarded.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }

    /** Tells whether every value of a vector is valid, in one pass over all of them. */
    public static boolean isValid(BytesVector text) {
        byte[] data = text.data();
        int[] offsets = text.offsets();
        int end = offsets[text.size()];
        if (isAscii(data, offsets[0], end)) {
            return true;
        }
        for (int row = 0; row < text.size(); row++) {
            if (offsets[row] < end && (data[offsets[row]] & 0xC0) == 0x80) {
                return false;
            }
        }
        return isValid(data, offsets[0], end);
    }
}
