package dev.schemas.internal.function;

import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Moves dates and times, and measures between them, with the meaning that {@code java.time} gives each unit. */
final class TimeArithmetic {
    private static final long NANOS_PER_DAY = Calendars.SECONDS_PER_DAY * 1_000_000_000;
    private static final Map<TemporalUnit, Integer> MONTHS = Map.of(
            ChronoUnit.MONTHS,
            1,
            IsoFields.QUARTER_YEARS,
            3,
            ChronoUnit.YEARS,
            12,
            ChronoUnit.DECADES,
            120,
            ChronoUnit.CENTURIES,
            1200,
            ChronoUnit.MILLENNIA,
            12_000);

    private TimeArithmetic() {}

    static boolean applies(Type type) {
        return type instanceof TimeType || type == Scalar.DATE || type == Scalar.DURATION;
    }

    /** Types one of the four operations, of which an operand is a date, a time or a duration. */
    static Term operator(Op op, Term left, Term right) {
        Type a = left.type();
        Type b = right.type();
        boolean additive = op == Op.PLUS || op == Op.MINUS;
        if ((op == Op.TIMES && a.isInteger() && b == Scalar.DURATION)
                || (op == Op.PLUS && a == Scalar.DURATION && b instanceof TimeType)) {
            return operator(op, right, left);
        }
        if (additive && b == Scalar.DURATION && (a instanceof TimeType || a == Scalar.DURATION)) {
            return shift(op, left, right, ChronoUnit.NANOS, op == Op.MINUS);
        }
        if (op == Op.MINUS && a instanceof TimeType x && b instanceof TimeType y && x.kind() == y.kind()) {
            List<Term> both = Coercion.unify(List.of(left, right));
            long tick = nanosPerTick(both.get(0).type());
            return Operands.partial(
                    op,
                    Scalar.DURATION,
                    both,
                    in -> in.longs(
                            row -> Math.multiplyExact(Math.subtractExact(in.number(0, row), in.number(1, row)), tick)));
        }
        if (!additive && a == Scalar.DURATION && b.isInteger()) {
            return op == Op.DIVIDED_BY
                    ? Maths.quotient(op, a, left, right)
                    : Operands.partial(
                            op,
                            a,
                            List.of(left, right),
                            in -> in.longs(row -> Math.multiplyExact(in.number(0, row), in.number(1, row))));
        }
        throw new ValidationException(op + " does not take " + left + ", which is " + a + ", and " + right
                + ", which is " + b + "; move a date with plus(amount, unit), and measure with until(other, unit)");
    }

    static Term plus(Invocation call, boolean back) {
        Term time = time(call);
        return shift(call.op(), time, call.integer(1), unit(call, 2, time.type()), back);
    }

    private static Term shift(Op op, Term time, Term amount, TemporalUnit unit, boolean back) {
        Type type = time.type();
        long tick = nanosPerTick(type);
        long day = NANOS_PER_DAY / tick;
        int months = MONTHS.getOrDefault(unit, 0);
        long nanos = months > 0 ? NANOS_PER_DAY : unit.getDuration().toNanos();
        boolean wraps = Calendars.is(type, TimeType.Kind.TIME);
        Type result = type instanceof TimeType clock && nanos < 1_000_000_000
                ? clock.withDigits(clock.digits() > 6 ? 9 : 6)
                : type;
        return Operands.partial(
                op,
                result,
                List.of(time, amount),
                in -> in.longs(row -> {
                    long ticks = in.number(0, row);
                    long step = months > 0 ? 0 : toTicks(in.number(1, row), nanos, tick);
                    if (months > 0) {
                        long days = Math.floorDiv(ticks, day);
                        long count = Math.multiplyExact(in.number(1, row), back ? -months : months);
                        step = Math.multiplyExact(
                                LocalDate.ofEpochDay(days).plusMonths(count).toEpochDay() - days, back ? -day : day);
                    }
                    step = wraps ? step % day : step;
                    long moved = back ? Math.subtractExact(ticks, step) : Math.addExact(ticks, step);
                    return wraps ? Math.floorMod(moved, day) : checked(type, moved);
                }));
    }

    private static long toTicks(long amount, long unitNanos, long tickNanos) {
        if (unitNanos >= tickNanos) {
            return Math.multiplyExact(amount, unitNanos / tickNanos);
        }
        if (amount % tickNanos != 0) {
            throw new Misfit(
                    Duration.ofNanos(amount),
                    "has nanoseconds, which the time cannot hold; use truncatedTo(MICROS) on it, or @Precision(9) on the time");
        }
        return amount / tickNanos;
    }

    static Term until(Invocation call) {
        List<Term> both = Coercion.unify(List.of(time(call), call.term(1)));
        Type type = both.get(0).type();
        TemporalUnit unit = unit(call, 2, type);
        long ticks = MONTHS.containsKey(unit) ? 0 : unit.getDuration().toNanos() / nanosPerTick(type);
        return Operands.partial(
                call.op(),
                Scalar.INT64,
                both,
                in -> in.longs(row -> {
                    long from = in.number(0, row);
                    long to = in.number(1, row);
                    boolean overflows = ((to ^ from) & (to ^ (to - from))) < 0;
                    if (ticks > 0 && !overflows) {
                        return (to - from) / ticks;
                    }
                    Temporal start = (Temporal) in.object(type, 0, row);
                    Temporal end = (Temporal) in.object(type, 1, row);
                    // Before Java 18, Instant.until miscounts milliseconds and overflows on microseconds.
                    return MONTHS.containsKey(unit)
                            ? start.until(end, unit)
                            : Duration.between(start, end).dividedBy(unit.getDuration());
                }));
    }

    static Term truncate(Invocation call) {
        Term time = call.term(0, TimeArithmetic::applies, "a date, a time or a duration");
        Type type = time.type();
        TemporalUnit unit = unit(call, 1, type);
        long day = NANOS_PER_DAY / nanosPerTick(type);
        int months = MONTHS.getOrDefault(unit, 0);

        if (months > 0) {
            return Operands.partial(call.op(), type, List.of(time), in -> {
                IntToLongFunction firstDay = in.tabulated(row -> Math.floorDiv(in.number(0, row), day), days -> {
                    LocalDate date = LocalDate.ofEpochDay(days);
                    long surplus = Math.floorMod(date.getYear() * 12L + date.getMonthValue() - 1, months);
                    return date.withDayOfMonth(1).minusMonths(surplus).toEpochDay();
                });
                return in.longs(row -> checked(type, Math.multiplyExact(firstDay.applyAsLong(row), day)));
            });
        }
        long step = Math.max(1, unit.getDuration().toNanos() / nanosPerTick(type));
        // The epoch was a Thursday, three days into its week.
        long lead = unit == ChronoUnit.WEEKS ? 3 * day : 0;
        return Operands.partial(
                call.op(),
                type,
                List.of(time),
                in -> in.longs(row -> {
                    long ticks = in.number(0, row);

                    long surplus = type == Scalar.DURATION ? ticks % step : (Math.floorMod(ticks, step) + lead) % step;
                    return checked(type, Math.subtractExact(ticks, surplus));
                }));
    }

    /** Counts the whole units since the epoch, rounding down, or those of a duration, rounding towards zero. */
    static Term toUnits(Invocation call) {
        boolean epoch = call.op() == Op.TO_EPOCH;
        Term value = epoch
                ? call.term(0, type -> Calendars.is(type, TimeType.Kind.INSTANT), "an Instant")
                : call.term(0, Scalar.DURATION::equals, "a duration");
        long tick = nanosPerTick(value.type());
        long nanos = unit(call, 1, value.type()).getDuration().toNanos();
        return Operands.partial(
                call.op(),
                Scalar.INT64,
                List.of(value),
                in -> in.longs(row -> {
                    long ticks = in.number(0, row);
                    if (nanos < tick) {
                        return Math.multiplyExact(ticks, tick);
                    }
                    return epoch ? Math.floorDiv(ticks, nanos / tick) : ticks / nanos;
                }));
    }

    /** Makes an instant, or a duration, of a number of units. */
    static Term fromUnits(Invocation call) {
        TemporalUnit unit = unit(call, 1, Scalar.DURATION);
        Type type = call.op() == Op.TO_DURATION
                ? Scalar.DURATION
                : TimeType.INSTANT.withDigits(unit == ChronoUnit.NANOS ? 9 : 6);
        long ticks = unit.getDuration().toNanos() / nanosPerTick(type);
        return Operands.partial(
                call.op(),
                type,
                List.of(call.integer(0)),
                in -> in.longs(row -> Math.multiplyExact(in.number(0, row), ticks)));
    }

    private static Term time(Invocation call) {
        return call.term(0, type -> type instanceof TimeType || type == Scalar.DATE, "a date or a time");
    }

    private static TemporalUnit unit(Invocation call, int index, Type type) {
        TemporalUnit unit = call.literal(index, TemporalUnit.class);
        boolean known = MONTHS.containsKey(unit) || (unit instanceof ChronoUnit && unit != ChronoUnit.ERAS);
        if (!known || !(type == Scalar.DURATION ? Instant.EPOCH : Calendars.sample(type)).isSupported(unit)) {
            throw new ValidationException(call.op() + " cannot count " + unit + " in " + type
                    + (known && Calendars.is(type, TimeType.Kind.INSTANT)
                            ? "; say whose calendar with atZone(zone)"
                            : ""));
        }
        return unit;
    }

    private static long nanosPerTick(Type type) {
        return type instanceof TimeType time
                ? 1_000_000_000 / time.ticksPerSecond()
                : type == Scalar.DATE ? NANOS_PER_DAY : 1;
    }

    private static long checked(Type type, long ticks) {
        return type == Scalar.DATE ? Math.toIntExact(ticks) : ticks;
    }
}
