package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Words;
import java.util.List;

/** What counts as no value in a cell that is not text. */
public final class CellRules {
    /** The words that stand for null. Those of letters alone, and N/A, may be in any case. */
    public static final List<String> NULL_MARKERS = List.of("NA", "N/A", "NULL", "\\N");

    private static final long[] MARKER_WORDS = NULL_MARKERS.stream()
            .mapToLong(marker -> keyOf(marker.getBytes(UTF_8), 0, marker.length()))
            .toArray();

    private CellRules() {}

    /** Tells whether a type's cells are taken as they stand, spaces and words such as {@code NA} included. */
    public static boolean isText(Type type) {
        return type == Scalar.TEXT || type == Scalar.CHAR;
    }

    /** Tells whether a field reads an empty cell as the empty text, and not as null. */
    public static boolean readsEmptyAsText(Field field) {
        return field.type() == Scalar.TEXT
                && field.isRequired()
                && !field.has(Trait.Key.class)
                && !field.has(Trait.Partition.class);
    }

    /** Tells whether a null marker can also be a value of the type, so that only the format can tell them apart. */
    public static boolean hasMarkerValues(Type type) {
        return isText(type) || type == Scalar.URI || type == Scalar.BINARY || type == Scalar.JSON;
    }

    public static boolean isNullMarker(byte[] data, int from, int to) {
        if (to - from > 4) {
            return false;
        }
        long key = keyOf(data, from, to - from);
        if (from < to && data[from] != '\\') {
            key &= ~((key >>> 1) & Words.repeat(0x20));
        }
        for (long marker : MARKER_WORDS) {
            if (key == marker) {
                return true;
            }
        }
        return false;
    }

    /** Returns where the text starts, after any spaces, tabs and no-break spaces. */
    public static int skipSpaces(byte[] data, int from, int to) {
        int at = from;
        while (at < to) {
            if (data[at] == ' ' || data[at] == '\t') {
                at++;
            } else if (at + 1 < to && isNoBreakSpace(data, at)) {
                at += 2;
            } else {
                break;
            }
        }
        return at;
    }

    /** Returns where the text ends, before any spaces, tabs and no-break spaces. */
    public static int skipSpacesBack(byte[] data, int from, int to) {
        int at = to;
        while (at > from) {
            if (data[at - 1] == ' ' || data[at - 1] == '\t') {
                at--;
            } else if (at - 1 > from && isNoBreakSpace(data, at - 2)) {
                at -= 2;
            } else {
                break;
            }
        }
        return at;
    }

    private static boolean isNoBreakSpace(byte[] data, int at) {
        return data[at] == (byte) 0xC2 && data[at + 1] == (byte) 0xA0;
    }

    private static long keyOf(byte[] data, int from, int length) {
        return (Words.getPadded(data, from) & Words.firstBytes(length)) | (long) length << 56;
    }
}
