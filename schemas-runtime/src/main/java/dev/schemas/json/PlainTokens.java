package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import dev.schemas.vector.Words;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tokens of sound JSON in valid UTF-8, and leaves their bytes where they lie, which Jackson cannot. Jackson
 * decodes each string that has an escape, and is left every row that this does not take, so all errors are Jackson's.
 */
final class PlainTokens implements TextTokens {
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long ABOVE_CONTROLS = Words.repeat(0xE0);
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final JsonFactory factory;
    private final byte[] data;
    private final int deepest;
    private int at;
    private int end;
    private JsonToken token = JsonToken.NOT_AVAILABLE;
    private int start;
    private int textFrom;
    private int textTo;
    private @Nullable String unescaped;
    private int escapedStrings;

    /** A bit for each open bracket, the innermost lowest, which is set for an object. */
    private long open;

    private int depth;

    /** Says that a row is left to Jackson. */
    static final class Unusual extends IOException {
        private static final long serialVersionUID = 1;

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    PlainTokens(JsonFactory factory, byte[] data) {
        this.factory = factory;
        this.data = data;
        this.deepest = Math.min(Long.SIZE, factory.streamReadConstraints().getMaxNestingDepth());
    }

    /** Starts before the value in a range. */
    PlainTokens over(int from, int to) {
        at = from;
        end = to;
        depth = 0;
        return this;
    }

    boolean isAtEnd() {
        return at == end;
    }

    /** Returns how many strings so far had an escape. */
    int escapedStrings() {
        return escapedStrings;
    }

    @Override
    public JsonToken nextToken() throws IOException {
        if (depth == 0 || token == JsonToken.FIELD_NAME) {
            token = value();
        } else if (hasMember()) {
            token = (open & 1) == 0 ? value() : name();
        }
        return token;
    }

    @Override
    public @Nullable String nextFieldName() throws IOException {
        return nextToken() == JsonToken.FIELD_NAME ? getText() : null;
    }

    @Override
    public boolean nextFieldName(SerializableString key) throws IOException {
        if (!hasMember()) {
            return false;
        }
        byte[] expected = key.asQuotedUTF8();
        int close = at + 1 + expected.length;
        if (data[at] == '"'
                && close + 1 < end
                && data[close] == '"'
                && data[close + 1] == ':'
                && has(at + 1, expected)) {
            at = close + 2;
            token = JsonToken.FIELD_NAME;
            return true;
        }
        token = name();
        return false;
    }

    @Override
    public JsonToken currentToken() {
        return token;
    }

    @Override
    public String currentName() {
        return getText();
    }

    @Override
    public String getText() {
        return unescaped != null ? unescaped : new String(data, textFrom, textTo - textFrom, UTF_8);
    }

    @Override
    public void spellTo(ValueCollector out) {
        if (unescaped == null) {
            out.append(data, textFrom, textTo);
        } else {
            out.append(unescaped.toCharArray(), 0, unescaped.length());
        }
    }

    @Override
    public void skipChildren() throws IOException {
        for (int outside = token.isStructStart() ? depth - 1 : depth; depth > outside; ) {
            nextToken();
        }
    }

    @Override
    public int finishValue() throws IOException {
        skipChildren();
        return at;
    }

    @Override
    public byte[] data() {
        return data;
    }

    @Override
    public int tokenStart() {
        return start;
    }

    @Override
    public TokenStream again() {
        return new PlainTokens(factory, data).over(start, end);
    }

    @Override
    public void close() {}

    /** Moves to the next member of the innermost bracket, or else takes its end as the token. */
    private boolean hasMember() throws Unusual {
        int next = peek();
        if (next == ((open & 1) == 0 ? ']' : '}')) {
            token = next == ']' ? JsonToken.END_ARRAY : JsonToken.END_OBJECT;
            open >>>= 1;
            depth--;
            at++;
            return false;
        }
        if (!token.isStructStart()) {
            require(next == ',');
            at++;
            peek();
        }
        return true;
    }

    private JsonToken name() throws IOException {
        require(peek() == '"');
        string();
        require(peek() == ':');
        at++;
        return JsonToken.FIELD_NAME;
    }

    private JsonToken value() throws IOException {
        int first = peek();
        start = at;
        if (first == '"') {
            string();
            return JsonToken.VALUE_STRING;
        }
        if (first == '{' || first == '[') {
            require(++depth <= deepest);
            open = open << 1 | (first == '{' ? 1 : 0);
            at++;
            return first == '{' ? JsonToken.START_OBJECT : JsonToken.START_ARRAY;
        }
        JsonToken found = first <= '9' ? number(first) : word(first);
        unescaped = null;
        textFrom = start;
        textTo = at;
        return found;
    }

    private JsonToken word(int first) throws Unusual {
        byte[] word = first == 'n' ? NULL : first == 't' ? TRUE : FALSE;
        require(at + word.length <= end && has(at, word));
        at += word.length;
        return first == 'n' ? JsonToken.VALUE_NULL : first == 't' ? JsonToken.VALUE_TRUE : JsonToken.VALUE_FALSE;
    }

    private JsonToken number(int first) throws Unusual {
        int from = first == '-' ? at + 1 : at;
        int whole = digits(from);
        require(data[from] != '0' || whole == from + 1);
        int next = data[whole] == '.' ? digits(whole + 1) : whole;
        if ((data[next] | 0x20) == 'e') {
            require(next + 1 < end);
            next = digits(data[next + 1] == '+' || data[next + 1] == '-' ? next + 2 : next + 1);
        }
        at = next;
        return next == whole ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    }

    /** Returns where one or more digits end, which in an object is before the end of the text. */
    private int digits(int from) throws Unusual {
        for (int word = from; word < end; word += Long.BYTES) {
            long values = Words.getPadded(data, word) ^ Words.repeat('0');
            long others = (((values & ~Words.HIGH_BITS) + Words.repeat(0x80 - 10)) | values) & Words.HIGH_BITS;
            if (others != 0) {
                int to = word + (Long.numberOfTrailingZeros(others) >>> 3);
                require(to > from && to < end);
                return to;
            }
        }
        throw new Unusual();
    }

    private void string() throws IOException {
        textFrom = at + 1;
        unescaped = null;
        int close = special(textFrom);
        boolean escaped = data[close] == '\\';
        while (data[close] == '\\') {
            close = special(close + 2);
        }
        require(data[close] == '"');
        textTo = close;
        if (escaped) {
            escapedStrings++;
            try (JsonParser parser = factory.createParser(data, at, close + 1 - at)) {
                parser.nextToken();
                unescaped = parser.getText();
            }
        }
        at = close + 1;
    }

    /** Returns where the next quote, backslash or control character is. */
    private int special(int from) throws Unusual {
        for (int word = from; word < end; word += Long.BYTES) {
            long bytes = Words.getPadded(data, word);
            long found = Words.equalBytes(bytes, QUOTES)
                    | Words.equalBytes(bytes, BACKSLASHES)
                    | Words.equalBytes(bytes & ABOVE_CONTROLS, 0);
            if (found != 0) {
                int place = word + (Long.numberOfTrailingZeros(found) >>> 3);
                require(place < end);
                return place;
            }
        }
        throw new Unusual();
    }

    private boolean has(int from, byte[] expected) {
        return Arrays.equals(data, from, from + expected.length, expected, 0, expected.length);
    }

    /** Moves past white space, and returns the byte there. */
    private int peek() throws Unusual {
        for (; at < end; at++) {
            if (data[at] > ' ' || !Cutter.isSpace(data[at])) {
                return data[at];
            }
        }
        throw new Unusual();
    }

    private static void require(boolean usual) throws Unusual {
        if (!usual) {
            throw new Unusual();
        }
    }
}
