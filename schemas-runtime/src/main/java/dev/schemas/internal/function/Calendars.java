package dev.schemas.internal.function;

import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Times;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/** Takes dates and times apart, and puts them together, in the ISO calendar. Only a zone that is named is ever used. */
final class Calendars {
    static final long SECONDS_PER_DAY = 86_400;

    private interface DatePart extends ToIntFunction<LocalDate>, Serializable {}

    private Calendars() {}

    static boolean is(Type type, TimeType.Kind kind) {
        return type instanceof TimeType time && time.kind() == kind;
    }

    /** Returns a value of a type, on which to try a unit or a pattern. */
    static Temporal sample(Type type) {
        if (type instanceof TimeType time) {
            return (Temporal) Times.value(time, 0);
        }
        return type == Scalar.DATE
                ? LocalDate.EPOCH
                : type == Scalar.YEAR_MONTH ? YearMonth.from(LocalDate.EPOCH) : Instant.EPOCH.atOffset(ZoneOffset.UTC);
    }

    static Term datePart(Invocation call) {
        DatePart part = switch (call.op()) {
            case YEAR -> LocalDate::getYear;
            case QUARTER -> date -> (date.getMonthValue() + 2) / 3;
            case MONTH -> LocalDate::getMonthValue;
            case DAY_OF_MONTH -> LocalDate::getDayOfMonth;
            case DAY_OF_WEEK -> date -> date.getDayOfWeek().getValue();
            case DAY_OF_YEAR -> LocalDate::getDayOfYear;
            case WEEK -> date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            default -> date -> date.get(IsoFields.WEEK_BASED_YEAR);
        };
        return Operands.total(
                call.op(),
                Scalar.INT32,
                List.of(dateOf(call)),
                in -> in.longs(
                        in.tabulated(row -> in.number(0, row), day -> part.applyAsInt(LocalDate.ofEpochDay(day)))));
    }

    static Term timePart(Invocation call) {
        Term time = timeOf(call);
        long second = ((TimeType) time.type()).ticksPerSecond();
        if (call.op() == Op.NANO) {
            return Operands.total(
                    Op.NANO,
                    Scalar.INT32,
                    List.of(time),
                    in -> in.longs(row -> in.number(0, row) % second * (1_000_000_000 / second)));
        }
        long unit = second * (call.op() == Op.HOUR ? 3600 : call.op() == Op.MINUTE ? 60 : 1);
        return Operands.total(
                call.op(), Scalar.INT32, List.of(time), in -> in.longs(row -> in.number(0, row) / unit % 60));
    }

    /** Returns the date of the first argument; that of a month is its first day. */
    static Term dateOf(Invocation call) {
        Term value = local(call);
        Type type = value.type();
        if (type == Scalar.YEAR_MONTH || type == Scalar.OFFSET_DATE_TIME) {
            return Operands.partial(
                    "",
                    Scalar.DATE,
                    List.of(value),
                    in -> in.longs(row -> {
                        Object time = in.object(type, 0, row);
                        return Times.days(
                                time instanceof YearMonth month
                                        ? month.atDay(1)
                                        : ((OffsetDateTime) time).toLocalDate());
                    }));
        }
        if (type instanceof TimeType time && time.kind() == TimeType.Kind.DATE_TIME) {
            long day = SECONDS_PER_DAY * time.ticksPerSecond();
            return Operands.total(
                    "", Scalar.DATE, List.of(value), in -> in.longs(row -> Math.floorDiv(in.number(0, row), day)));
        }
        return Coercion.require(value, Scalar.DATE::equals, call.op(), "a date");
    }

    /** Returns the time of day of the first argument. */
    static Term timeOf(Invocation call) {
        Term value = local(call);
        if (value.type() == Scalar.OFFSET_DATE_TIME) {
            return Operands.total(
                    "",
                    TimeType.TIME.withDigits(9),
                    List.of(value),
                    in -> in.longs(row -> offsetTime(in, row).toLocalTime().toNanoOfDay()));
        }
        if (value.type() instanceof TimeType time && time.kind() == TimeType.Kind.DATE_TIME) {
            long day = SECONDS_PER_DAY * time.ticksPerSecond();
            return Operands.total(
                    "",
                    TimeType.TIME.withDigits(time.digits()),
                    List.of(value),
                    in -> in.longs(row -> Math.floorMod(in.number(0, row), day)));
        }
        return Coercion.require(value, type -> is(type, TimeType.Kind.TIME), call.op(), "a time of day");
    }

    private static Term local(Invocation call) {
        return call.term(
                0, type -> !is(type, TimeType.Kind.INSTANT), "a clock time; say whose clock with atZone(zone)");
    }

    private static OffsetDateTime offsetTime(Operands in, int row) {
        return (OffsetDateTime) in.object(Scalar.OFFSET_DATE_TIME, 0, row);
    }

    static Term endOfMonth(Term date) {
        return Operands.partial(
                Op.END_OF_MONTH,
                Scalar.DATE,
                List.of(date),
                in -> in.longs(row -> {
                    LocalDate day = LocalDate.ofEpochDay(in.number(0, row));
                    return Times.days(day.withDayOfMonth(day.lengthOfMonth()));
                }));
    }

    static Term yearMonth(Term date) {
        return Operands.partial(
                Op.TO_YEAR_MONTH,
                Scalar.YEAR_MONTH,
                List.of(date),
                in -> in.texts((row, out) -> {
                    LocalDate day = LocalDate.ofEpochDay(in.number(0, row));
                    if (day.getYear() > 9999) {
                        throw new Misfit(day, "is after 9999, the last year of a YearMonth column");
                    }
                    out.add(YearMonth.from(day).toString());
                }));
    }

    static Term date(Term year, Term month, Term day) {
        return Operands.partial(
                Op.DATE_OF,
                Scalar.DATE,
                List.of(year, month, day),
                in -> in.longs(row -> {
                    try {
                        return Times.days(LocalDate.of(
                                Math.toIntExact(in.number(0, row)),
                                Math.toIntExact(in.number(1, row)),
                                Math.toIntExact(in.number(2, row))));
                    } catch (DateTimeException | ArithmeticException e) {
                        throw new Misfit(
                                in.number(0, row) + "-" + in.number(1, row) + "-" + in.number(2, row), "is not a date");
                    }
                }));
    }

    static Term atTime(Invocation call) {
        Term date = call.term(0, Scalar.DATE::equals, "a date");
        Term given = call.term(1);
        Term time = given.type() == Scalar.TEXT ? Literals.adapt(given, TimeType.TIME) : given;
        Coercion.require(time, type -> is(type, TimeType.Kind.TIME), call.op(), "a time of day");
        TimeType type = TimeType.DATE_TIME.withDigits(((TimeType) time.type()).digits());
        long day = SECONDS_PER_DAY * type.ticksPerSecond();
        return Operands.partial(
                call.op(),
                type,
                List.of(date, time),
                in -> in.longs(row -> Math.addExact(Math.multiplyExact(in.number(0, row), day), in.number(1, row))));
    }

    /** Gives what the clocks of a zone show at an instant. */
    static Term atZone(Invocation call) {
        Term instant =
                call.term(0, type -> is(type, TimeType.Kind.INSTANT), "an Instant; a clock time has toInstant(zone)");
        TimeType type = (TimeType) instant.type();
        return Operands.partial(
                call.op(), TimeType.DATE_TIME.withDigits(type.digits()), List.of(instant, zone(call)), in -> {
                    IntFunction<ZoneId> zones = in.meanings(1, Calendars::zone);
                    return in.longs(row -> {
                        ZoneOffset offset =
                                zones.apply(row).getRules().getOffset(Times.instant(type, in.number(0, row)));
                        return Math.addExact(in.number(0, row), offset.getTotalSeconds() * type.ticksPerSecond());
                    });
                });
    }

    /** Gives the instant of an offset time, or of a clock time in a zone. */
    static Term toInstant(Invocation call) {
        if (call.count() == 1) {
            TimeType type = TimeType.INSTANT.withDigits(9);
            Term time = call.term(0, Scalar.OFFSET_DATE_TIME::equals, "an OffsetDateTime; give a clock time its zone");
            return Operands.partial(
                    call.op(),
                    type,
                    List.of(time),
                    in -> in.longs(row -> Times.ticks(type, offsetTime(in, row).toInstant(), false)));
        }
        Term clock =
                call.term(0, type -> is(type, TimeType.Kind.DATE_TIME), "a LocalDateTime; a date has atStartOfDay()");
        TimeType type = (TimeType) clock.type();
        return Operands.partial(
                call.op(), TimeType.INSTANT.withDigits(type.digits()), List.of(clock, zone(call)), in -> {
                    IntFunction<ZoneId> zones = in.meanings(1, Calendars::zone);
                    return in.longs(row -> {
                        LocalDateTime time = Times.dateTime(type, in.number(0, row));
                        long shift = time.atZone(zones.apply(row)).toEpochSecond() - time.toEpochSecond(ZoneOffset.UTC);
                        return Math.addExact(in.number(0, row), shift * type.ticksPerSecond());
                    });
                });
    }

    private static Term zone(Invocation call) {
        Term name = call.text(1);
        try {
            if (name instanceof Term.Constant constant && constant.value() instanceof String text) {
                zone(text);
            }
        } catch (Misfit misfit) {
            throw new ValidationException(misfit.describe());
        }
        return name;
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new Misfit(name, "is not a time zone, such as Europe/Paris or +02:00");
        }
    }
}
