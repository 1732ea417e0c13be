package dev.schemas.expr;

import java.time.LocalDate;
import java.time.LocalTime;

/** A date. */
public final class DateExpr extends TemporalExpr<LocalDate, DateExpr> implements DateParts, Input<LocalDate> {
    public DateExpr(Node node) {
        super(node);
    }

    @Override
    DateExpr wrap(Node node) {
        return new DateExpr(node);
    }

    @Override
    public Class<LocalDate> valueClass() {
        return LocalDate.class;
    }

    public DateTimeExpr atTime(LocalTime time) {
        return new DateTimeExpr(call(Op.AT_TIME, time));
    }

    public DateTimeExpr atTime(Expr time) {
        return new DateTimeExpr(call(Op.AT_TIME, time));
    }

    public DateTimeExpr atStartOfDay() {
        return new DateTimeExpr(call(Op.AT_TIME, LocalTime.MIDNIGHT));
    }
}
