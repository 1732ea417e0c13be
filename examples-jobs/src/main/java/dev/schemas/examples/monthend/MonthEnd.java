package dev.schemas.examples.monthend;

import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.using;
import static dev.schemas.Exprs.when;
import static dev.schemas.examples.monthend.BookingSchema.BOOKING;
import static dev.schemas.examples.monthend.MatchSchema.MATCH;
import static dev.schemas.examples.monthend.PaymentSchema.PAYMENT;
import static dev.schemas.examples.monthend.TotalSchema.TOTAL;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Default;
import dev.schemas.annotation.Pipeline;
import dev.schemas.annotation.RenamedFrom;
import dev.schemas.annotation.Schema;
import dev.schemas.excel.Excel;
import dev.schemas.jdbc.Jdbc;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Optional;

/** Compares a month's payments with the ledger, invoice by invoice, and gives finance a workbook of the differences. */
public final class MonthEnd {
    private MonthEnd() {}

    enum Finding {
        AGREES,
        DIFFERS,
        NOT_BOOKED,
        NOT_PAID
    }

    /** Reads every version of the files: older ones say {@code ref}, have fewer digits, or have no currency. */
    @Schema
    record Payment(
            @RenamedFrom("ref") String invoice,
            LocalDate paidOn,
            @Decimal(precision = 14, scale = 2) BigDecimal amount,
            @Default("EUR") String currency) {}

    @Schema
    record Booking(
            String invoice,
            LocalDate bookedOn,
            @Decimal(precision = 14, scale = 2) BigDecimal amount,
            String currency) {}

    @Schema
    record Match(
            String invoice,
            String currency,
            Finding finding,
            @Decimal(precision = 15, scale = 2) Optional<BigDecimal> paid,
            @Decimal(precision = 15, scale = 2) Optional<BigDecimal> booked,
            @Decimal(precision = 15, scale = 2) BigDecimal difference) {}

    @Schema
    record Total(
            String currency,
            Finding finding,
            long invoices,
            @Decimal(precision = 15, scale = 2) BigDecimal difference) {}

    @Pipeline
    static Flow<Match> matches(Flow<Payment> payments, Flow<Booking> ledger, YearMonth month) {
        Flow<Row> paid = payments.filter(PAYMENT.paidOn.between(month.atDay(1), month.atEndOfMonth()))
                .groupBy(PAYMENT.invoice, PAYMENT.currency)
                .aggregate(PAYMENT.amount.sum().as(MATCH.paid));
        Flow<Row> booked = ledger.filter(BOOKING.bookedOn.between(month.atDay(1), month.atEndOfMonth()))
                .groupBy(BOOKING.invoice, BOOKING.currency)
                .aggregate(BOOKING.amount.sum().as(MATCH.booked));
        return paid.fullJoin(booked, using("invoice", "currency"))
                .add(MATCH.difference, MATCH.paid.orElse(0).minus(MATCH.booked.orElse(0)))
                .add(
                        MATCH.finding,
                        when(MATCH.booked.isNull(), Finding.NOT_BOOKED)
                                .when(MATCH.paid.isNull(), Finding.NOT_PAID)
                                .when(MATCH.difference.eq(0), Finding.AGREES)
                                .otherwise(Finding.DIFFERS))
                .as(MATCH);
    }

    @Pipeline
    static Flow<Total> totals(Flow<Match> matches) {
        return matches.groupBy(MATCH.currency, MATCH.finding)
                .aggregate(count().as(TOTAL.invoices), MATCH.difference.sum().as(TOTAL.difference))
                .as(TOTAL)
                .sortBy(TOTAL.currency, TOTAL.finding);
    }

    @Pipeline
    static Flow<Match> differences(Flow<Match> matches) {
        return matches.filter(MATCH.finding.ne(Finding.AGREES)).sortBy(MATCH.invoice, MATCH.currency);
    }

    static Report run(YearMonth month, Path payments, String postgres, Path workbook) {
        Flow<Match> matches =
                matches(Flow.read(payments, PAYMENT), Flow.read(Jdbc.table(postgres, "ledger"), BOOKING), month);
        return Job.create()
                .write(totals(matches), Excel.file(workbook).sheet("Totals"))
                .write(differences(matches), Excel.file(workbook).sheet("Differences"))
                .run();
    }

    /** Takes a month such as 2024-05, the folder of payments, the URL of PostgreSQL, and the workbook to write. */
    public static void main(String[] arguments) {
        System.out.println(
                run(YearMonth.parse(arguments[0]), Path.of(arguments[1]), arguments[2], Path.of(arguments[3])));
    }
}
