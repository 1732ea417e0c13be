package dev.schemas.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.schemas.error.Messages;
import dev.schemas.text.Utf8;
import java.io.Closeable;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses consecutive rows of a block with one parser, and starts another after each damaged row. */
final class RowParser implements Closeable {
    /** Jackson's advice on its own options, and its own form of a location. */
    private static final Pattern ADVICE = Pattern.compile(
            "(:| \\()[^:(]*`.*| \\((for \\w+ starting|start marker|not recognized).*|: was expecting \\(JSON.*",
            Pattern.DOTALL);

    /** What a row that is read twice costs, in strings with an escape. */
    private static final int COST_OF_REFUSAL = 16;

    private final JsonFactory factory;
    private final Block block;
    private final int end;
    private final boolean hideText;
    private final boolean surelyUtf8;
    private final PlainTokens plain;
    private @Nullable Tokens tokens;
    private int taken;
    private int refused;

    /** Takes one object, from its first token, which has been read, to its last. */
    @FunctionalInterface
    interface Target {
        void read(TextTokens in, JsonToken first) throws IOException;
    }

    /** Starts on some rows. With {@code hideText}, messages quote none of their text. */
    RowParser(JsonFactory factory, Block block, int from, int to, boolean hideText) {
        this.factory = factory;
        this.block = block;
        this.end = block.end(to - 1);
        this.hideText = hideText;
        this.plain = new PlainTokens(factory, block.data());
        // Jackson lets some invalid sequences through.
        this.surelyUtf8 = Utf8.isValid(block.data(), block.start(from), end);
    }

    /** Gives a row to a target. Returns null, or the rule that the row breaks; the target may then have a part of it. */
    @Nullable
    String read(int row, Target target) throws IOException {
        boolean utf8 = isUtf8(row);
        if (utf8 && tryRead(row, target)) {
            return null;
        }
        close();
        return utf8 ? explain(row) : "the row " + Utf8.RULE;
    }

    /** Gives a row to a target the quick way, or returns false; the target may then have a part of it. */
    boolean readPlain(int row, Target target) throws IOException {
        // Where many rows need Jackson, one parser for all of them is quicker.
        if (COST_OF_REFUSAL * (refused - 1) + plain.escapedStrings() > taken / 2 || !isUtf8(row)) {
            return false;
        }
        try {
            if (plain.over(block.start(row), block.end(row)).nextToken() == JsonToken.START_OBJECT) {
                target.read(plain, JsonToken.START_OBJECT);
                if (plain.isAtEnd()) {
                    taken++;
                    close();
                    return true;
                }
            }
        } catch (PlainTokens.Unusual | JsonProcessingException unusual) {
            // Reading it again gives the row, or the reason why not.
        }
        refused++;
        return false;
    }

    private boolean isUtf8(int row) {
        return surelyUtf8 || Utf8.isValid(block.data(), block.start(row), block.end(row));
    }

    @Override
    public void close() throws IOException {
        if (tokens != null) {
            tokens.close();
            tokens = null;
        }
    }

    private boolean tryRead(int row, Target target) throws IOException {
        Tokens in = tokens != null ? tokens : Tokens.of(factory, block.data(), block.start(row), end);
        tokens = in;
        try {
            if (in.parser().nextToken() != JsonToken.START_OBJECT) {
                return false;
            }
            target.read(in, JsonToken.START_OBJECT);
            return in.position() == block.end(row);
        } catch (JsonProcessingException damaged) {
            return false;
        }
    }

    /** Parses a row by itself, since the shared parser may have run on into the next before it noticed. */
    private String explain(int row) throws IOException {
        try (Tokens in = Tokens.of(factory, block.data(), block.start(row), block.end(row))) {
            JsonParser parser = in.parser();
            try {
                JsonToken first = parser.nextToken();
                parser.skipChildren().finishToken();
                return first == JsonToken.START_OBJECT
                        ? "the row goes on after its object ends; put each object on a line of its own, with no comma"
                        : "the row is " + Tokens.kindOf(requireNonNull(first)) + ", but each row must be an object";
            } catch (JsonProcessingException e) {
                return rule(row, parser, e);
            }
        }
    }

    private String rule(int row, JsonParser parser, JsonProcessingException failure) {
        int deepest = factory.streamReadConstraints().getMaxNestingDepth();
        String message = String.valueOf(failure.getOriginalMessage());
        if (failure instanceof StreamConstraintsException
                && parser.getParsingContext().getNestingDepth() > deepest) {
            return "the row is nested more than " + deepest + " levels deep; raise the limit with maxDepth";
        }
        if (message.startsWith("Unexpected end-of-input")) {
            return "the row ends before its object does; it is cut off, or a quote or bracket is not closed";
        }
        int line = parser.currentLocation().getLineNr();
        String where = line > 1 ? "on line " + (block.line(row) + line - 1) + " near byte " : "near byte ";
        String detail = Messages.quote(ADVICE.matcher(message).replaceFirst(""));
        return "the row is not valid JSON " + where + parser.currentLocation().getColumnNr()
                + (hideText ? "" : ": " + detail.substring(1, detail.length() - 1));
    }
}
