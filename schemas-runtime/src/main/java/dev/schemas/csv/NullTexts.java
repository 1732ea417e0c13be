package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.text.CellRules;
import java.util.Arrays;
import java.util.List;

/** The texts that stand for null in one column, beyond those that its parser knows. */
final class NullTexts {
    private final byte[][] texts;
    private final boolean[] firstBytes = new boolean[256];

    NullTexts(List<String> texts) {
        this.texts = texts.stream()
                .filter(text -> !text.isEmpty())
                .map(text -> text.getBytes(UTF_8))
                .toArray(byte[][]::new);
        for (byte[] text : this.texts) {
            firstBytes[text[0] & 0xFF] = true;
        }
    }

    boolean isEmpty() {
        return texts.length == 0;
    }

    boolean matches(byte[] data, int from, int to) {
        if (from == to || !firstBytes[data[from] & 0xFF]) {
            return false;
        }
        for (byte[] text : texts) {
            if (text.length == to - from && Arrays.equals(data, from, to, text, 0, text.length)) {
                return true;
            }
        }
        return false;
    }

    boolean matchesTrimmed(byte[] data, int from, int to) {
        int start = CellRules.skipSpaces(data, from, to);
        return matches(data, start, CellRules.skipSpacesBack(data, start, to));
    }
}
