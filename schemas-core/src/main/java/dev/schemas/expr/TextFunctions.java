package dev.schemas.expr;

import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * The functions of text. Each is null where an argument is. Positions count code points from 0, or from -1 at the end.
 * Regular expressions are those of {@link java.util.regex.Pattern}, and are checked when their step is added.
 */
public sealed interface TextFunctions permits TextExpr, Col {
    /** Counts the code points. */
    default IntegerExpr length() {
        return new IntegerExpr(Node.call(Op.LENGTH, this));
    }

    /** Converts to upper case by the rules of Unicode, whatever the locale. */
    default TextExpr upper() {
        return text(Op.UPPER, this);
    }

    /** Converts to lower case by the rules of Unicode, whatever the locale. */
    default TextExpr lower() {
        return text(Op.LOWER, this);
    }

    /** Takes white space, no-break spaces included, off both ends. */
    default TextExpr trim() {
        return text(Op.TRIM, this);
    }

    /** Takes any of these characters off both ends. */
    default TextExpr trim(String characters) {
        return text(Op.TRIM, this, characters);
    }

    default TextExpr trimStart() {
        return text(Op.TRIM_START, this);
    }

    default TextExpr trimStart(String characters) {
        return text(Op.TRIM_START, this, characters);
    }

    default TextExpr trimEnd() {
        return text(Op.TRIM_END, this);
    }

    default TextExpr trimEnd(String characters) {
        return text(Op.TRIM_END, this, characters);
    }

    /** Tells whether there is nothing but white space. */
    default BoolExpr isBlank() {
        return test(Op.IS_BLANK, this);
    }

    /** Takes the text from a position to its end. */
    default TextExpr substring(int from) {
        return text(Op.SUBSTRING, this, from);
    }

    default TextExpr substring(Expr from) {
        return text(Op.SUBSTRING, this, from);
    }

    /** Takes the text from one position up to another. A position past an end stands for that end. */
    default TextExpr substring(int from, int to) {
        return text(Op.SUBSTRING, this, from, to);
    }

    default TextExpr substring(int from, Expr to) {
        return text(Op.SUBSTRING, this, from, to);
    }

    default TextExpr substring(Expr from, Expr to) {
        return text(Op.SUBSTRING, this, from, to);
    }

    default BoolExpr startsWith(String prefix) {
        return test(Op.STARTS_WITH, this, prefix);
    }

    default BoolExpr startsWith(Expr prefix) {
        return test(Op.STARTS_WITH, this, prefix);
    }

    default BoolExpr endsWith(String suffix) {
        return test(Op.ENDS_WITH, this, suffix);
    }

    default BoolExpr endsWith(Expr suffix) {
        return test(Op.ENDS_WITH, this, suffix);
    }

    /** Matches the whole text as SQL does: {@code %} is any run, {@code _} one character, and a backslash escapes. */
    default BoolExpr like(String pattern) {
        return test(Op.LIKE, this, pattern);
    }

    /** Appends expressions or values, each spelt as {@link Expr#toText} does. */
    default TextExpr concat(Object... others) {
        return text(
                Op.CONCAT, Stream.concat(Stream.of(this), Arrays.stream(others)).toArray());
    }

    /** Replaces each occurrence of a plain text. */
    default TextExpr replace(String target, String replacement) {
        return text(Op.REPLACE, this, target, replacement);
    }

    default TextExpr replace(Expr target, Expr replacement) {
        return text(Op.REPLACE, this, target, replacement);
    }

    /** Pads up to a length. Longer text is not cut. */
    default TextExpr padStart(int length, String filler) {
        return text(Op.PAD_START, this, length, filler);
    }

    /** Pads up to a length. Longer text is not cut. */
    default TextExpr padEnd(int length, String filler) {
        return text(Op.PAD_END, this, length, filler);
    }

    default TextExpr repeat(int times) {
        return text(Op.REPEAT, this, times);
    }

    default TextExpr repeat(Expr times) {
        return text(Op.REPEAT, this, times);
    }

    default TextExpr reverse() {
        return text(Op.REVERSE, this);
    }

    /** Splits at a plain text. Empty parts are kept, so there is always one more part than separators. */
    default ListExpr<String> split(String separator) {
        return new ListExpr<>(Node.call(Op.SPLIT, this, separator));
    }

    /** Splits at each match. Empty parts are kept, but an empty match makes none. */
    default ListExpr<String> splitRegex(String regex) {
        return new ListExpr<>(Node.call(Op.SPLIT_REGEX, this, regex));
    }

    /** Tells whether the whole text matches. */
    default BoolExpr matches(String regex) {
        return test(Op.MATCHES, this, regex);
    }

    /** Tells whether some part of the text matches. */
    default BoolExpr containsMatch(String regex) {
        return test(Op.CONTAINS_MATCH, this, regex);
    }

    /** Gives a group of the first match, or null. Group 0 is the whole match. */
    default TextExpr extract(String regex, int group) {
        return text(Op.EXTRACT, this, regex, group);
    }

    /** Lists a group of each match in which it takes part. */
    default ListExpr<String> extractAll(String regex, int group) {
        return new ListExpr<>(Node.call(Op.EXTRACT_ALL, this, regex, group));
    }

    /** Replaces each match. In the replacement, {@code $1} is the first group. */
    default TextExpr replaceAll(String regex, String replacement) {
        return text(Op.REPLACE_ALL, this, regex, replacement);
    }

    /** Gives the SHA-256 of the UTF-8 bytes, in hexadecimal. */
    default TextExpr sha256() {
        return text(Op.SHA256, this);
    }

    /** Gives the MD5 of the UTF-8 bytes, in hexadecimal. */
    default TextExpr md5() {
        return text(Op.MD5, this);
    }

    /** Reads a number, boolean, date or time by a pattern as in {@code @Format}. Other text makes a bad row. */
    default Col parse(Type type, String pattern) {
        return new Col(Node.call(Op.PARSE, this, type, pattern));
    }

    /** Reads a date by a pattern as in {@code @Format}. Other text makes a bad row. */
    default DateExpr parseDate(String pattern) {
        return new DateExpr(parse(Scalar.DATE, pattern).node());
    }

    /** Reads a date and time by a pattern as in {@code @Format}. Other text makes a bad row. */
    default DateTimeExpr parseDateTime(String pattern) {
        return new DateTimeExpr(parse(TimeType.DATE_TIME, pattern).node());
    }

    /** Reads an instant, in UTC unless the pattern has a zone or an offset. */
    default InstantExpr parseInstant(String pattern) {
        return new InstantExpr(parse(TimeType.INSTANT, pattern).node());
    }

    private static TextExpr text(Op op, Object... operands) {
        return new TextExpr(Node.call(op, operands));
    }

    private static BoolExpr test(Op op, Object... operands) {
        return new BoolExpr(Node.call(op, operands));
    }
}
