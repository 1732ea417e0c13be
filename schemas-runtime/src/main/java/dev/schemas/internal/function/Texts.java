package dev.schemas.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.JobException;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Term;
import dev.schemas.text.Utf8;
import dev.schemas.type.Layout;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;

/** Functions that make text of text. Positions and lengths count code points. */
final class Texts {
    private static final int LONGEST_RESULT = 64 << 20;

    private Texts() {}

    static Term length(Invocation call) {
        Term value = call.term(0, type -> type.layout() == Layout.BYTES, "text; a list or map has size()");
        boolean binary = value.type() == Scalar.BINARY;
        return Operands.total(
                call.op(),
                Scalar.INT32,
                List.of(value),
                in -> in.longs(row -> binary ? in.to(0, row) - in.from(0, row) : in.codePoints(0, row)));
    }

    static Term changeCase(Op op, Term text) {
        boolean upper = op == Op.UPPER;
        return Operands.total(
                op,
                Scalar.TEXT,
                List.of(text),
                in -> in.texts((row, out) -> {
                    if (Utf8.isAscii(in.data(0), in.from(0, row), in.to(0, row))) {
                        out.add(in, 0, row);
                        out.flipCase(upper ? 'a' : 'A');
                    } else {
                        out.add(
                                upper
                                        ? in.string(0, row).toUpperCase(Locale.ROOT)
                                        : in.string(0, row).toLowerCase(Locale.ROOT));
                    }
                }));
    }

    /** Takes off white space, or the characters of a second argument. */
    static Term trim(Invocation call) {
        Op op = call.op();
        int[] listed = call.count() > 1
                ? call.literal(1, String.class).codePoints().sorted().toArray()
                : null;
        return Operands.total(op, Scalar.TEXT, List.of(call.text(0)), in -> {
            IntPredicate unwanted = listed == null ? Texts::isSpace : c -> Arrays.binarySearch(listed, c) >= 0;
            return in.build(Scalar.TEXT, (row, out) -> {
                int to = in.to(0, row);
                int from = op == Op.TRIM_END ? in.from(0, row) : skipStart(in.data(0), in.from(0, row), to, unwanted);
                ((BytesBuilder) out)
                        .append(in.data(0), from, op == Op.TRIM_START ? to : skipEnd(in.data(0), from, to, unwanted));
            });
        });
    }

    static Term isBlank(Term text) {
        return Operands.total(
                Op.IS_BLANK,
                Scalar.BOOLEAN,
                List.of(text),
                in -> in.booleans(
                        row -> skipStart(in.data(0), in.from(0, row), in.to(0, row), Texts::isSpace) == in.to(0, row)));
    }

    /** Counts the no-break spaces too, which spreadsheets leave behind and {@code String.strip} keeps. */
    private static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
    }

    private static int skipStart(byte[] data, int from, int to, IntPredicate unwanted) {
        int at = from;
        while (at < to) {
            int next = CodePoints.next(data, at, to);
            if (!unwanted.test(CodePoints.decode(data, at, next))) {
                break;
            }
            at = next;
        }
        return at;
    }

    private static int skipEnd(byte[] data, int from, int to, IntPredicate unwanted) {
        int at = to;
        while (at > from) {
            int previous = CodePoints.previous(data, from, at);
            if (!unwanted.test(CodePoints.decode(data, previous, at))) {
                break;
            }
            at = previous;
        }
        return at;
    }

    static Term substring(Invocation call) {
        List<Term> arguments = call.count() > 2
                ? List.of(call.text(0), call.integer(1), call.integer(2))
                : List.of(call.text(0), call.integer(1));
        return Operands.total(
                call.op(),
                Scalar.TEXT,
                arguments,
                in -> in.build(Scalar.TEXT, (row, out) -> {
                    byte[] data = in.data(0);
                    int from = CodePoints.locate(data, in.from(0, row), in.to(0, row), in.number(1, row));
                    int to = in.count() > 2
                            ? CodePoints.locate(data, in.from(0, row), in.to(0, row), in.number(2, row))
                            : in.to(0, row);
                    ((BytesBuilder) out).append(data, from, Math.max(from, to));
                }));
    }

    static Term concat(List<Term> parts) {
        List<Term> texts = parts.stream()
                .map(part -> Coercion.require(part, type -> !type.isNested(), Op.CONCAT, "single values"))
                .map(part -> Coercion.cast(part, Scalar.TEXT))
                .toList();
        return Operands.total(
                Op.CONCAT,
                Scalar.TEXT,
                texts,
                in -> in.texts((row, out) -> {
                    for (int i = 0; i < in.count(); i++) {
                        out.add(in, i, row);
                    }
                }));
    }

    static Term replace(Term text, Term target, Term replacement) {
        return Operands.total(
                Op.REPLACE,
                Scalar.TEXT,
                List.of(text, target, replacement),
                in -> in.texts((row, out) -> {
                    byte[] data = in.data(0);
                    int at = in.from(0, row);
                    int length = in.to(1, row) - in.from(1, row);
                    while (length > 0) {
                        int found =
                                CodePoints.find(data, at, in.to(0, row), in.data(1), in.from(1, row), in.to(1, row));
                        if (found < 0) {
                            break;
                        }
                        out.add(data, at, found);
                        out.add(in, 2, row);
                        at = found + length;
                    }
                    out.add(data, at, in.to(0, row));
                }));
    }

    static Term pad(Invocation call) {
        boolean start = call.op() == Op.PAD_START;
        int length = call.literal(1, Integer.class);
        byte[] filler = call.literal(2, String.class).getBytes(UTF_8);
        if (filler.length == 0 || length > LONGEST_RESULT / 4) {
            throw new ValidationException(
                    call.op() + " takes some text to pad with, and a length up to " + LONGEST_RESULT / 4);
        }
        int fillerLength = CodePoints.count(filler, 0, filler.length);
        return Operands.total(
                call.op(),
                Scalar.TEXT,
                List.of(call.text(0)),
                in -> in.texts((row, out) -> {
                    if (!start) {
                        out.add(in, 0, row);
                    }
                    for (long missing = (long) length - in.codePoints(0, row); missing > 0; missing -= fillerLength) {
                        out.add(filler, 0, CodePoints.locate(filler, 0, filler.length, missing));
                    }
                    if (start) {
                        out.add(in, 0, row);
                    }
                }));
    }

    static Term repeat(Term text, Term times) {
        return Operands.partial(
                Op.REPEAT,
                Scalar.TEXT,
                List.of(text, times),
                in -> in.texts((row, out) -> {
                    int length = in.to(0, row) - in.from(0, row);
                    if (length > 0 && in.number(1, row) > LONGEST_RESULT / length) {
                        throw new Misfit(null, "the result would be longer than 64 MiB");
                    }
                    for (long left = in.number(1, row); left > 0 && length > 0; left--) {
                        out.add(in, 0, row);
                    }
                }));
    }

    static Term reverse(Invocation call) {
        Term text = call.term(0, Type::isTextual, "text; a list has reversed()");
        return Operands.total(
                Op.REVERSE,
                Scalar.TEXT,
                List.of(text),
                in -> in.texts((row, out) -> {
                    for (int end = in.to(0, row); end > in.from(0, row); ) {
                        int start = CodePoints.previous(in.data(0), in.from(0, row), end);
                        out.add(in.data(0), start, end);
                        end = start;
                    }
                }));
    }

    static Term digest(Invocation call, String algorithm) {
        Term value = call.term(0, type -> type.layout() == Layout.BYTES, "text or bytes");
        return Operands.total(call.op(), Scalar.TEXT, List.of(value), in -> {
            MessageDigest digest = digestOf(algorithm);
            return in.texts((row, out) -> {
                digest.update(in.data(0), in.from(0, row), in.to(0, row) - in.from(0, row));
                out.add(HexFormat.of().formatHex(digest.digest()));
            });
        });
    }

    private static MessageDigest digestOf(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new JobException("this JVM offers no " + algorithm, e);
        }
    }
}
