package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Misfit;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.VectorBuilder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a regular expression on one value after another. ASCII is read where it lies. A value on which the expression
 * backtracks without end, or overflows the stack, is a {@link Misfit} rather than a job that hangs or dies.
 */
public final class RegexSearch implements CharSequence {
    private static final long LEAST_STEPS = 100_000_000;
    private static final long STEPS_PER_BYTE = 1000;

    private final Matcher matcher;
    private @Nullable String decoded;
    private byte[] data = {};
    private int from;
    private int length;
    private long stepsLeft;

    /** Starts a search for use on one thread. */
    public RegexSearch(Pattern pattern) {
        this.matcher = pattern.matcher("");
    }

    /** Turns to a value in UTF-8, and returns the matcher that tells what {@link #find} found in it. */
    public Matcher start(byte[] data, int from, int to) {
        this.data = data;
        this.from = from;
        decoded = Utf8.isAscii(data, from, to) ? null : new String(data, from, to - from, UTF_8);
        length = decoded == null ? to - from : decoded.length();
        stepsLeft = LEAST_STEPS + STEPS_PER_BYTE * length;
        return matcher.reset(this);
    }

    /** Tells whether the whole value matches. */
    public boolean matches() {
        return step(true);
    }

    /** Finds the next match. After an empty one Java moves on by half of a surrogate pair, where no match may begin. */
    public boolean find() {
        while (step(false)) {
            if (decoded == null
                    || matcher.start() == length
                    || !Character.isLowSurrogate(decoded.charAt(matcher.start()))) {
                return true;
            }
        }
        return false;
    }

    private boolean step(boolean whole) {
        try {
            return whole ? matcher.matches() : matcher.find();
        } catch (StackOverflowError e) {
            throw tooHard("is too long for the regular expression");
        }
    }

    /** Appends a part of the value, or null for the start -1 of a group that took no part in the match. */
    public void append(int start, int end, VectorBuilder out) {
        if (start < 0) {
            out.appendNull();
        } else if (decoded == null) {
            ((BytesBuilder) out).append(data, from + start, from + end);
        } else {
            ((BytesBuilder) out).append(decoded.substring(start, end));
        }
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public char charAt(int index) {
        if (--stepsLeft < 0) {
            throw tooHard("takes the regular expression over 100 million steps");
        }
        return decoded == null ? (char) data[from + index] : decoded.charAt(index);
    }

    @Override
    public String subSequence(int start, int end) {
        return decoded == null ? new String(data, from + start, end - start, UTF_8) : decoded.substring(start, end);
    }

    @Override
    public String toString() {
        return subSequence(0, length);
    }

    private Misfit tooHard(String problem) {
        return new Misfit(
                toString(),
                problem + "; repeat a class such as [ab]* rather than a group, or repeat possessively with *+");
    }
}
