package dev.schemas.expr;

import java.time.Duration;

/** A value with a time of day, which a duration can move. A time without a date wraps around midnight. */
public abstract class ClockExpr<V, S extends ClockExpr<V, S>> extends TemporalExpr<V, S> {
    ClockExpr(Node node) {
        super(node);
    }

    public final S plus(Duration duration) {
        return wrap(call(Op.PLUS, duration));
    }

    public final S plus(DurationExpr duration) {
        return wrap(call(Op.PLUS, duration));
    }

    public final S minus(Duration duration) {
        return wrap(call(Op.MINUS, duration));
    }

    public final S minus(DurationExpr duration) {
        return wrap(call(Op.MINUS, duration));
    }

    /** Gives the time since an earlier value. */
    public final DurationExpr minus(V earlier) {
        return new DurationExpr(call(Op.MINUS, earlier));
    }

    public final DurationExpr minus(ClockExpr<V, ?> earlier) {
        return new DurationExpr(call(Op.MINUS, earlier));
    }

    public final Col plus(Col duration) {
        return new Col(call(Op.PLUS, duration));
    }

    public final Col minus(Col other) {
        return new Col(call(Op.MINUS, other));
    }
}
