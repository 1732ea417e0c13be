package dev.schemas.expr;

/** The parts of a time of day. */
public sealed interface TimeParts permits TimeExpr, DateTimeExpr, OffsetDateTimeExpr, ColTimes {
    default IntegerExpr hour() {
        return new IntegerExpr(Node.call(Op.HOUR, this));
    }

    default IntegerExpr minute() {
        return new IntegerExpr(Node.call(Op.MINUTE, this));
    }

    default IntegerExpr second() {
        return new IntegerExpr(Node.call(Op.SECOND, this));
    }

    /** Gives the nanoseconds after the second. */
    default IntegerExpr nano() {
        return new IntegerExpr(Node.call(Op.NANO, this));
    }

    /** Drops the date. */
    default TimeExpr toTime() {
        return new TimeExpr(Node.call(Op.TO_TIME, this));
    }
}
