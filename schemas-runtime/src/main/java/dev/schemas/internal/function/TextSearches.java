package dev.schemas.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Term;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.ListBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Functions that look for plain text in text. */
public final class TextSearches {
    static final ListType PARTS = new ListType(Scalar.TEXT, false);

    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    private TextSearches() {}

    /** Tests whether a text starts, or ends, with another. */
    static Term affix(Op op, Term text, Term wanted) {
        boolean start = op == Op.STARTS_WITH;
        return Operands.total(
                op,
                Scalar.BOOLEAN,
                List.of(text, wanted),
                in -> in.booleans(row -> {
                    int length = in.to(1, row) - in.from(1, row);
                    int at = start ? in.from(0, row) : in.to(0, row) - length;
                    return length <= in.to(0, row) - in.from(0, row)
                            && Arrays.equals(in.data(0), at, at + length, in.data(1), in.from(1, row), in.to(1, row));
                }));
    }

    static Term contains(Term text, Term wanted) {
        return Operands.total(
                Op.CONTAINS, Scalar.BOOLEAN, List.of(text, wanted), in -> in.booleans(row -> find(in, row) >= 0));
    }

    static Term indexOf(Term text, Term wanted) {
        return Operands.total(
                Op.INDEX_OF,
                Scalar.INT32,
                List.of(text, wanted),
                in -> in.longs(row -> {
                    int at = find(in, row);
                    return at < 0 ? -1 : CodePoints.count(in.data(0), in.from(0, row), at);
                }));
    }

    private static int find(Operands in, int row) {
        return CodePoints.find(in.data(0), in.from(0, row), in.to(0, row), in.data(1), in.from(1, row), in.to(1, row));
    }

    static Term isEmpty(Term text) {
        return Operands.total(
                Op.IS_EMPTY, Scalar.BOOLEAN, List.of(text), in -> in.booleans(row -> in.from(0, row) == in.to(0, row)));
    }

    static Term split(Term text, String separator) {
        byte[] mark = separator(separator);
        return Operands.total(
                Op.SPLIT,
                PARTS,
                List.of(text),
                in -> in.build(PARTS, (row, out) -> {
                    ListBuilder lists = (ListBuilder) out;
                    int to = in.to(0, row);
                    for (int at = in.from(0, row); at <= to; ) {
                        int end = endOfPart(in.data(0), at, to, mark);
                        ((BytesBuilder) lists.elements()).append(in.data(0), at, end);
                        at = end + mark.length;
                    }
                    lists.endList();
                }));
    }

    /** Returns one part of a text that must have exactly {@code count} parts. */
    public static Term part(Term text, String separator, int index, int count) {
        byte[] mark = separator(separator);
        Coercion.require(text, Type::isTextual, Op.SPLIT, "text");
        return Operands.partial(
                Op.SPLIT,
                Scalar.TEXT,
                List.of(text),
                in -> in.build(Scalar.TEXT, (row, out) -> {
                    int to = in.to(0, row);
                    int parts = 0;
                    for (int at = in.from(0, row); at <= to; parts++) {
                        int end = endOfPart(in.data(0), at, to, mark);
                        if (parts == index) {
                            ((BytesBuilder) out).append(in.data(0), at, end);
                        }
                        at = end + mark.length;
                    }
                    if (parts != count) {
                        throw new Misfit(
                                in.string(0, row),
                                "has " + parts + (parts == 1 ? " part" : " parts") + ", not " + count
                                        + "; where the number varies, take each with split(" + Messages.quote(separator)
                                        + ").get(index)");
                    }
                }));
    }

    private static int endOfPart(byte[] data, int from, int to, byte[] separator) {
        int found = CodePoints.find(data, from, to, separator, 0, separator.length);
        return found < 0 ? to : found;
    }

    private static byte[] separator(String separator) {
        if (separator.isEmpty()) {
            throw new ValidationException("the separator is empty; extractAll(\"(?s).\", 0) lists the characters");
        }
        return separator.getBytes(UTF_8);
    }

    static Term like(Term text, String pattern) {
        IntStream.Builder units = IntStream.builder();
        boolean escaped = false;
        for (byte unit : pattern.getBytes(UTF_8)) {
            if (escaped || unit != '\\') {
                units.add(!escaped && unit == '%' ? ANY_RUN : !escaped && unit == '_' ? ANY_ONE : unit & 0xFF);
            }
            escaped = !escaped && unit == '\\';
        }
        if (escaped) {
            throw new ValidationException(
                    "the pattern " + Messages.quote(pattern) + " ends in a backslash that escapes nothing");
        }
        int[] compiled = units.build().toArray();
        return Operands.total(
                Op.LIKE,
                Scalar.BOOLEAN,
                List.of(text),
                in -> in.booleans(row -> isLike(in.data(0), in.from(0, row), in.to(0, row), compiled)));
    }

    /** Only the latest {@code %} ever has to take more, so no pattern makes the time explode. */
    private static boolean isLike(byte[] data, int from, int to, int[] pattern) {
        int unit = 0;
        int afterRun = -1;
        int runEnd = from;
        for (int at = from; at < to; ) {
            if (unit < pattern.length && pattern[unit] == ANY_RUN) {
                afterRun = ++unit;
                runEnd = at;
            } else if (unit < pattern.length && (pattern[unit] == ANY_ONE || pattern[unit] == (data[at] & 0xFF))) {
                at = pattern[unit++] == ANY_ONE ? CodePoints.next(data, at, to) : at + 1;
            } else if (afterRun < 0) {
                return false;
            } else {
                unit = afterRun;
                runEnd = CodePoints.next(data, runEnd, to);
                at = runEnd;
            }
        }
        while (unit < pattern.length && pattern[unit] == ANY_RUN) {
            unit++;
        }
        return unit == pattern.length;
    }
}
