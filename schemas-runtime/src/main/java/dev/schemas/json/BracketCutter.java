package dev.schemas.json;

import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.vector.Words;
import java.util.HexFormat;

/**
 * Takes the elements of top-level arrays, and top-level objects, as rows. It follows only strings and the depth of
 * brackets, and turns the commas and brackets between rows into spaces.
 */
final class BracketCutter extends Cutter {
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long ABOVE_CONTROLS = Words.repeat(0xE0);

    private final String source;
    private Place place = Place.OUTSIDE;
    private boolean inRow;
    private boolean inString;
    private int depth;
    private long rowLine;
    private long arrayLine;

    private enum Place {
        OUTSIDE,
        AFTER_BRACKET,
        AFTER_COMMA,
        AFTER_ELEMENT
    }

    BracketCutter(String source) {
        this.source = source;
    }

    @Override
    void cut(byte[] data, int limit, boolean ended, Block block) {
        // The last byte waits, since a CR or a backslash is understood only with the byte after it.
        int stop = ended ? limit : limit - 1;
        while (position < stop) {
            if (!inRow) {
                between(data, limit);
            } else if (findEnd(data, stop, limit)) {
                block.add(rowStart, position, rowLine);
                inRow = false;
                rowStart = position;
            }
        }
        if (ended && (inRow || place != Place.OUTSIDE)) {
            throw damaged("the text ends inside the "
                    + (inRow ? "row that starts on line " + rowLine : "array that starts on line " + arrayLine)
                    + "; it is cut off, or a bracket is not closed");
        }
    }

    @Override
    long rowLine() {
        return inRow ? rowLine : line;
    }

    private void between(byte[] data, int limit) {
        byte next = data[position];
        if (isSpace(next)) {
            countLine(data, position, limit);
        } else if (place == Place.OUTSIDE && next == '[') {
            arrayLine = line;
            place = Place.AFTER_BRACKET;
        } else if (next == ']' && (place == Place.AFTER_BRACKET || place == Place.AFTER_ELEMENT)) {
            place = Place.OUTSIDE;
        } else if (next == ',' && place == Place.AFTER_ELEMENT) {
            place = Place.AFTER_COMMA;
        } else {
            begin(next);
            return;
        }
        data[position++] = ' ';
        rowStart = position;
    }

    private void begin(byte first) {
        boolean fits = place == Place.OUTSIDE
                ? first == '{'
                : place != Place.AFTER_ELEMENT && first != ',' && first != ']' && first != '}';
        if (!fits) {
            String expected = place == Place.OUTSIDE
                    ? "an object or an array of objects"
                    : place == Place.AFTER_ELEMENT ? "a comma or the end of the array" : "an element of the array";
            String found = first > ' '
                    ? Messages.quote(String.valueOf((char) first))
                    : "the byte 0x" + HexFormat.of().toHexDigits(first);
            throw damaged("this is not valid JSON: expected " + expected + ", but found " + found);
        }
        place = place == Place.OUTSIDE ? place : Place.AFTER_ELEMENT;
        inRow = true;
        rowLine = line;
    }

    /** Goes on through a row, and tells whether it has ended. */
    private boolean findEnd(byte[] data, int stop, int limit) {
        int at = inString ? skipString(data, position, stop) : position;
        while (at < stop) {
            byte next = data[at];
            if (depth == 0 && (next == ',' || next == ']' || next == '}' || isSpace(next))) {
                position = at;
                return true;
            }
            at++;
            if (next == '"') {
                at = skipString(data, at, stop);
            } else if ((next | 0x20) == '{') {
                depth++;
            } else if ((next | 0x20) == '}' && --depth == 0) {
                position = at;
                return true;
            } else if (next <= '\r') {
                countLine(data, at - 1, limit);
            }
        }
        position = at;
        return false;
    }

    private int skipString(byte[] data, int from, int stop) {
        int at = from;
        while (at < stop) {
            long word = Words.getPadded(data, at);
            long special = Words.equalBytes(word, QUOTES)
                    | Words.equalBytes(word, BACKSLASHES)
                    | Words.equalBytes(word & ABOVE_CONTROLS, 0);
            at += Long.numberOfTrailingZeros(special) >>> 3;
            if (at >= stop) {
                at = stop;
            } else if (special != 0) {
                byte next = data[at];
                if (next == '"') {
                    inString = false;
                    return at + 1;
                }
                if (next == '\n' || next == '\r') {
                    throw damaged(
                            "this is not valid JSON: a string is not closed at the end of the line; add its quote,"
                                    + " or write the line break as \\n");
                }
                at += next == '\\' ? 2 : 1;
            }
        }
        inString = true;
        return at;
    }

    private void countLine(byte[] data, int at, int limit) {
        if (data[at] == '\n' || (data[at] == '\r' && (at + 1 == limit || data[at + 1] != '\n'))) {
            line++;
        }
    }

    private DataException damaged(String problem) {
        return new DataException(source + ":" + line + ": " + problem);
    }
}
