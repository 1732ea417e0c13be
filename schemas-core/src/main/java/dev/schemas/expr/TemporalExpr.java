package dev.schemas.expr;

import java.time.temporal.TemporalUnit;

/** A date or a time. A result outside the range of its type makes a bad row. */
public abstract class TemporalExpr<V, S extends TemporalExpr<V, S>> extends OrderedExpr<V, S> {
    TemporalExpr(Node node) {
        super(node);
    }

    /** Moves as {@code java.time} does: a month after 31 January is the last day of February. */
    public final S plus(long amount, TemporalUnit unit) {
        return wrap(call(Op.PLUS_UNITS, amount, unit));
    }

    public final S plus(Expr amount, TemporalUnit unit) {
        return wrap(call(Op.PLUS_UNITS, amount, unit));
    }

    public final S minus(long amount, TemporalUnit unit) {
        return wrap(call(Op.MINUS_UNITS, amount, unit));
    }

    public final S minus(Expr amount, TemporalUnit unit) {
        return wrap(call(Op.MINUS_UNITS, amount, unit));
    }

    /** Goes back to the start of the unit, which may be a week (Monday), a month, a quarter or a year too. */
    public final S truncatedTo(TemporalUnit unit) {
        return wrap(call(Op.TRUNCATED_TO, unit));
    }

    /** Counts the whole units from this to a later value; to an earlier one they are negative. */
    public final IntegerExpr until(V end, TemporalUnit unit) {
        return new IntegerExpr(call(Op.UNTIL, end, unit));
    }

    public final IntegerExpr until(ValueExpr<V, ?> end, TemporalUnit unit) {
        return new IntegerExpr(call(Op.UNTIL, end, unit));
    }

    public final IntegerExpr until(Col end, TemporalUnit unit) {
        return new IntegerExpr(call(Op.UNTIL, end, unit));
    }

    /** Spells the value by a {@link java.time.format.DateTimeFormatter} pattern, in English. An instant is in UTC. */
    public final TextExpr format(String pattern) {
        return new TextExpr(call(Op.FORMAT, pattern));
    }
}
