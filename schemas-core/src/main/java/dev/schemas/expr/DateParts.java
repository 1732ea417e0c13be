package dev.schemas.expr;

/** The parts of a date in the ISO calendar. An instant has them once it is given a zone with {@code atZone}. */
public sealed interface DateParts permits DateExpr, DateTimeExpr, OffsetDateTimeExpr, ColTimes {
    default IntegerExpr year() {
        return new IntegerExpr(Node.call(Op.YEAR, this));
    }

    /** Gives 1 to 4. */
    default IntegerExpr quarter() {
        return new IntegerExpr(Node.call(Op.QUARTER, this));
    }

    /** Gives 1 to 12. */
    default IntegerExpr month() {
        return new IntegerExpr(Node.call(Op.MONTH, this));
    }

    default IntegerExpr dayOfMonth() {
        return new IntegerExpr(Node.call(Op.DAY_OF_MONTH, this));
    }

    /** Gives 1 for Monday up to 7 for Sunday. */
    default IntegerExpr dayOfWeek() {
        return new IntegerExpr(Node.call(Op.DAY_OF_WEEK, this));
    }

    default IntegerExpr dayOfYear() {
        return new IntegerExpr(Node.call(Op.DAY_OF_YEAR, this));
    }

    /** Gives the ISO week, 1 to 53, which belongs to {@link #weekYear}. */
    default IntegerExpr week() {
        return new IntegerExpr(Node.call(Op.WEEK, this));
    }

    /** Gives the year to which the ISO week belongs, which around New Year may not be that of the date. */
    default IntegerExpr weekYear() {
        return new IntegerExpr(Node.call(Op.WEEK_YEAR, this));
    }

    /** Drops the time of day. */
    default DateExpr toDate() {
        return new DateExpr(Node.call(Op.TO_DATE, this));
    }

    default YearMonthExpr toYearMonth() {
        return new YearMonthExpr(Node.call(Op.TO_YEAR_MONTH, this));
    }

    /** Gives the last day of the month. */
    default DateExpr endOfMonth() {
        return new DateExpr(Node.call(Op.END_OF_MONTH, this));
    }
}
