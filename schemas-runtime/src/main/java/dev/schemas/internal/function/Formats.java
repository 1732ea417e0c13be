package dev.schemas.internal.function;

import dev.schemas.batch.Distinctly;
import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Kernel;
import dev.schemas.internal.term.Lazy;
import dev.schemas.internal.term.Term;
import dev.schemas.text.FixedPattern;
import dev.schemas.text.TextParser;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Conversions between text and values by a pattern, which is spelt as in {@code @Format}. */
final class Formats {
    private Formats() {}

    static Term parse(Term text, Type type, String pattern) {
        Field field = Field.optional(Op.PARSE.toString(), type).with(new Trait.Format(pattern));
        Lazy<TextParser> parser = new Lazy<>(() -> TextParser.of(field));
        return Term.partial(
                Op.PARSE,
                type,
                List.of(text),
                in -> Distinctly.apply(
                        in.get(0), in.faults(), (values, faults) -> parser.get().parse(values.asBytes(), faults)));
    }

    static Term format(Term value, String pattern) {
        Type type = value.type();
        if (type instanceof TimeType
                || type == Scalar.DATE
                || type == Scalar.YEAR_MONTH
                || type == Scalar.OFFSET_DATE_TIME) {
            Lazy<DateTimeFormatter> formatter = new Lazy<>(() -> formatter(type, pattern));
            Kernel general = Operands.kernel(in -> in.texts((row, out) -> {
                Object time = in.object(type, 0, row);
                try {
                    out.add(formatter.get().format((TemporalAccessor) time));
                } catch (DateTimeException e) {
                    throw new Misfit(time, "does not fit the pattern " + Messages.quote(pattern));
                }
            }));
            Lazy<Optional<FixedPattern>> fixed = new Lazy<>(() -> Optional.ofNullable(FixedPattern.of(type, pattern)));
            return Term.partial(
                    Op.FORMAT,
                    Scalar.TEXT,
                    List.of(value),
                    in -> fixed.get()
                            .<Vector>map(places -> places.print(in.get(0)))
                            .orElseGet(() -> general.apply(in)));
        }
        Field field = Field.optional(value.toString(), type).with(new Trait.Format(pattern));
        Lazy<TextPrinter> printer = new Lazy<>(() -> TextPrinter.of(field));
        return Term.total(
                Op.FORMAT, Scalar.TEXT, List.of(value), in -> printer.get().print(in.get(0)));
    }

    /** Unlike a field's pattern, this one need not read back what it writes: {@code yyyy-MM} is a fine label. */
    private static DateTimeFormatter formatter(Type type, String pattern) {
        String letters = pattern.replaceAll("'[^']*'", "");
        if (letters.contains("Y") && !letters.contains("w")) {
            throw new ValidationException("in the pattern " + Messages.quote(pattern)
                    + ", Y is the year of the week, which is wrong around New Year; write y");
        }
        try {
            // A locale's weeks begin on Sunday unless it is told otherwise; week() and these letters follow ISO 8601.
            DateTimeFormatter formatter =
                    DateTimeFormatter.ofPattern(pattern, Locale.forLanguageTag("en-u-fw-mon-rg-gbzzzz"));
            formatter = Calendars.is(type, TimeType.Kind.INSTANT) ? formatter.withZone(ZoneOffset.UTC) : formatter;
            String unused = formatter.format(Calendars.sample(type));
            return formatter;
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new ValidationException(
                    "the pattern " + Messages.quote(pattern) + " does not suit " + type + ": " + e.getMessage(), e);
        }
    }
}
