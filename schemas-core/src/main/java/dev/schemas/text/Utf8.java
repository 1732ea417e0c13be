package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Words;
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
        return skipAscii(data, from, to) == to;
    }

    public static boolean isValid(byte[] data, int from, int to) {
        int start = skipAscii(data, from, to);
        if (start == to) {
            return true;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer bytes = ByteBuffer.wrap(data);
        CharBuffer discarded = CharBuffer.allocate(Math.min(to - from + 1, 2048));
        // The decoder is slow over ASCII once it has met anything else, so it gets only the stretches in between.
        while (start < to) {
            int end = start + 1;
            while (end < to && (Words.getPadded(data, end) & Words.HIGH_BITS) != 0) {
                end = Math.min(to, end + 8);
            }
            bytes.limit(end).position(start);
            CoderResult result;
            do {
                result = decoder.decode(bytes, discarded.clear(), true);
            } while (result.isOverflow());
            if (result.isError()) {
                return false;
            }
            start = skipAscii(data, end, to);
        }
        return true;
    }

    private static int skipAscii(byte[] data, int from, int to) {
        int at = from;
        while (at <= to - 16 && ((Words.get(data, at) | Words.get(data, at + 8)) & Words.HIGH_BITS) == 0) {
            at += 16;
        }
        while (at < to && data[at] >= 0) {
            at++;
        }
        return at;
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
