package dev.schemas.expr;

import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.TemporalUnit;

/** The operations of dates, times and durations on a column whose type is not known yet. */
public sealed interface ColTimes extends DateParts, TimeParts permits Col {
    /** Moves as {@code java.time} does: a month after 31 January is the last day of February. */
    default Col plus(long amount, TemporalUnit unit) {
        return new Col(Node.call(Op.PLUS_UNITS, this, amount, unit));
    }

    default Col plus(Expr amount, TemporalUnit unit) {
        return new Col(Node.call(Op.PLUS_UNITS, this, amount, unit));
    }

    default Col minus(long amount, TemporalUnit unit) {
        return new Col(Node.call(Op.MINUS_UNITS, this, amount, unit));
    }

    default Col minus(Expr amount, TemporalUnit unit) {
        return new Col(Node.call(Op.MINUS_UNITS, this, amount, unit));
    }

    /** Goes back to the start of the unit, which may be a week (Monday), a month, a quarter or a year too. */
    default Col truncatedTo(TemporalUnit unit) {
        return new Col(Node.call(Op.TRUNCATED_TO, this, unit));
    }

    /** Counts the whole units from this to a later value; to an earlier one they are negative. */
    default IntegerExpr until(Object end, TemporalUnit unit) {
        return new IntegerExpr(Node.call(Op.UNTIL, this, end, unit));
    }

    default DateTimeExpr atTime(LocalTime time) {
        return new DateTimeExpr(Node.call(Op.AT_TIME, this, time));
    }

    default DateTimeExpr atTime(Expr time) {
        return new DateTimeExpr(Node.call(Op.AT_TIME, this, time));
    }

    default DateTimeExpr atStartOfDay() {
        return new DateTimeExpr(Node.call(Op.AT_TIME, this, LocalTime.MIDNIGHT));
    }

    /** Gives the instant at which a zone's clocks show this. Of two it is the earlier, and a skipped time moves on by the gap. */
    default InstantExpr toInstant(ZoneId zone) {
        return new InstantExpr(Node.call(Op.TO_INSTANT, this, zone.getId()));
    }

    /** Does the same for a zone that each row names. */
    default InstantExpr toInstant(Expr zone) {
        return new InstantExpr(Node.call(Op.TO_INSTANT, this, zone));
    }

    /** Gives the instant of a time with an offset. */
    default InstantExpr toInstant() {
        return new InstantExpr(Node.call(Op.TO_INSTANT, this));
    }

    /** Gives what a zone's clocks show at this instant. */
    default DateTimeExpr atZone(ZoneId zone) {
        return new DateTimeExpr(Node.call(Op.AT_ZONE, this, zone.getId()));
    }

    /** Does the same for a zone that each row names. */
    default DateTimeExpr atZone(Expr zone) {
        return new DateTimeExpr(Node.call(Op.AT_ZONE, this, zone));
    }

    /** Counts the units since 1970, rounding down. */
    default IntegerExpr toEpoch(TemporalUnit unit) {
        return new IntegerExpr(Node.call(Op.TO_EPOCH, this, unit));
    }

    /** Counts the whole units in a duration. */
    default IntegerExpr toWhole(TemporalUnit unit) {
        return new IntegerExpr(Node.call(Op.TO_WHOLE, this, unit));
    }

    /** Takes an integer as units since 1970. */
    default InstantExpr epochToInstant(TemporalUnit unit) {
        return new InstantExpr(Node.call(Op.EPOCH_TO_INSTANT, this, unit));
    }

    /** Takes an integer as a number of units. */
    default DurationExpr toDuration(TemporalUnit unit) {
        return new DurationExpr(Node.call(Op.TO_DURATION, this, unit));
    }
}
