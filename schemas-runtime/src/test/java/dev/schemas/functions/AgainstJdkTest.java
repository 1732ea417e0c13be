package dev.schemas.functions;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.returning;
import static java.time.temporal.ChronoUnit.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.schemas.Row;
import dev.schemas.error.Misfit;
import dev.schemas.expr.Col;
import dev.schemas.expr.Expr;
import dev.schemas.internal.term.Term;
import dev.schemas.vector.Values;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What DuckDB lacks, or means otherwise, gives what the JDK gives. What it throws, or no column holds, is a bad row. */
class AgainstJdkTest {
    private static final Col S = col("s");
    private static final Col X = col("x");
    private static final Col U = col("u");
    private static final Col SPAN = col("span");
    private static final Col O = col("o");

    @TestFactory
    List<DynamicTest> textAndNumbers() {
        return List.of(
                same(S.upper(), row -> row.getString("s").toUpperCase(Locale.ROOT)),
                same(S.lower(), row -> row.getString("s").toLowerCase(Locale.ROOT)),
                same(
                        S.replaceAll("", "-"),
                        row -> "-"
                                + row.getString("s")
                                        .codePoints()
                                        .mapToObj(c -> Character.toString(c) + "-")
                                        .collect(Collectors.joining())),
                same(
                        S.splitRegex(""),
                        row -> row.getString("s").isEmpty()
                                ? List.of("")
                                : row.getString("s")
                                        .codePoints()
                                        .mapToObj(Character::toString)
                                        .toList()),
                same(X.sqrt(), row -> Math.sqrt(row.getDouble("x"))),
                same(X.ln(), row -> Math.log(row.getDouble("x"))),
                same(X.sign(), row -> Math.signum(row.getDouble("x"))),
                same(X.pow(col("y")), row -> Math.pow(row.getDouble("x"), row.getDouble("y"))),
                same(X.remainder(col("y")), row -> row.getDouble("x") % row.getDouble("y")),
                same(col("n").remainder(col("i")), row -> row.getLong("n") % row.getLong("i")),
                same(col("m").format("#,##0.00"), row -> String.format(Locale.US, "%,.2f", row.getDecimal("m"))),
                same(
                        col("m").times(10).toLong(),
                        row -> row.getDecimal("m").movePointRight(1).longValueExact()),
                same(col("n").toText(), row -> Long.toString(row.getLong("n"))),
                same(
                        col("ss").distinct(),
                        row -> row.get("ss", List.class).stream().distinct().toList()),
                same(
                        returning(String.class)
                                .apply(
                                        S.valuesAs(String.class),
                                        col("i").valuesAs(Long.class),
                                        (text, number) -> text + 6 / number),
                        row -> row.getString("s") + 6 / row.getLong("i")));
    }

    @TestFactory
    Stream<DynamicTest> everyUnitOnEveryType() {
        return Stream.of("d", "far", "c", "p", "u", "fine")
                .flatMap(name -> Stream.of(ChronoUnit.values())
                        .filter(unit -> unit != ERAS && sample(name).isSupported(unit))
                        .flatMap(unit -> Stream.of(
                                same(
                                        col(name).plus(col("i").times(1001), unit),
                                        row -> plus(time(row, name), row.getLong("i") * 1001, unit)),
                                same(
                                        col(name).minus(col("j"), unit),
                                        row -> plus(time(row, name), -row.getLong("j"), unit)),
                                same(
                                        col(name).until(sample(name), unit),
                                        row -> until(time(row, name), sample(name), unit)))));
    }

    /** Java 17 adds more than 255 half days to a LocalDateTime wrongly. */
    private static Temporal plus(Temporal time, long amount, ChronoUnit unit) {
        return unit == HALF_DAYS ? time.plus(12 * amount, HOURS) : time.plus(amount, unit);
    }

    /** Java 17 counts an Instant's milliseconds wrongly, and overflows on its microseconds. */
    private static long until(Temporal start, Temporal end, ChronoUnit unit) {
        return start instanceof Instant from
                ? from.atOffset(ZoneOffset.UTC).until(((Instant) end).atOffset(ZoneOffset.UTC), unit)
                : start.until(end, unit);
    }

    private static Temporal time(Row row, String name) {
        return (Temporal) row.get(name);
    }

    private static Temporal sample(String name) {
        LocalDateTime clock = LocalDateTime.of(2024, 1, 31, 12, 0, 1);
        return switch (name) {
            case "d", "far" -> clock.toLocalDate();
            case "c" -> clock.toLocalTime();
            case "p" -> clock;
            default -> clock.toInstant(ZoneOffset.UTC);
        };
    }

    @TestFactory
    List<DynamicTest> zonesAndDurations() {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        return List.of(
                same(U.atZone(berlin), row -> LocalDateTime.ofInstant(instant(row), berlin)),
                same(
                        col("fine").atZone(col("zone")),
                        row -> LocalDateTime.ofInstant(
                                row.get("fine", Instant.class), ZoneId.of(row.getString("zone")))),
                same(
                        col("p").toInstant(berlin),
                        row -> row.get("p", LocalDateTime.class).atZone(berlin).toInstant()),
                same(
                        col("p").toInstant(col("zone")),
                        row -> row.get("p", LocalDateTime.class)
                                .atZone(ZoneId.of(row.getString("zone")))
                                .toInstant()),
                same(U.toEpoch(MILLIS), row -> instant(row).toEpochMilli()),
                same(U.toEpoch(NANOS), row -> Instant.EPOCH.until(instant(row), NANOS)),
                same(col("n").epochToInstant(SECONDS), row -> Instant.ofEpochSecond(row.getLong("n"))),
                same(col("n").epochToInstant(NANOS), row -> Instant.ofEpochSecond(0, row.getLong("n"))),
                same(
                        col("fine").truncatedTo(MILLIS),
                        row -> row.get("fine", Instant.class).truncatedTo(MILLIS)),
                same(
                        U.format("yyyy-MM-dd HH"),
                        row -> instant(row).toString().substring(0, 13).replace('T', ' ')),
                same(U.plus(SPAN), row -> instant(row).plus(span(row))),
                same(
                        col("fine").minus(SPAN),
                        row -> row.get("fine", Instant.class).minus(span(row))),
                same(col("c").plus(SPAN), row -> row.get("c", LocalTime.class).plus(span(row))),
                same(col("p").minus(col("q")), row -> Duration.between(time(row, "q"), time(row, "p"))),
                same(SPAN.plus(Duration.ofSeconds(-1)), row -> span(row).minusSeconds(1)),
                same(col("i").times(SPAN), row -> span(row).multipliedBy(row.getLong("i"))),
                same(SPAN.dividedBy(col("i")), row -> span(row).dividedBy(row.getLong("i"))),
                same(SPAN.abs(), row -> span(row).abs()),
                same(SPAN.toWhole(MINUTES), row -> span(row).dividedBy(Duration.ofMinutes(1))),
                same(
                        SPAN.truncatedTo(MILLIS),
                        row -> Duration.ofMillis(span(row).dividedBy(Duration.ofMillis(1)))),
                same(col("n").toDuration(MILLIS), row -> Duration.ofMillis(row.getLong("n"))),
                same(O.toInstant(), row -> offset(row).toInstant()),
                same(O.hour(), row -> offset(row).getHour()),
                same(O.dayOfYear(), row -> offset(row).getDayOfYear()),
                same(col("p").toYearMonth(), row -> YearMonth.from(time(row, "p"))),
                same(col("far").year(), row -> row.get("far", LocalDate.class).getYear()),
                same(
                        col("far").endOfMonth(),
                        row -> YearMonth.from(time(row, "far")).atEndOfMonth()),
                same(col("ym").toDate(), row -> row.get("ym", YearMonth.class).atDay(1)));
    }

    private static Instant instant(Row row) {
        return row.get("u", Instant.class);
    }

    private static Duration span(Row row) {
        return row.get("span", Duration.class);
    }

    private static OffsetDateTime offset(Row row) {
        return row.get("o", OffsetDateTime.class);
    }

    private static DynamicTest same(Expr expression, Function<Row, Object> oracle) {
        return dynamicTest(expression.toString(), () -> {
            List<Object> ours = Samples.results(expression);
            Term term = Samples.resolve(expression);
            for (int row = 0; row < Samples.SIZE; row++) {
                Object expected;
                try {
                    expected = Samples.readsNull(term, row) ? null : oracle.apply(Samples.ROWS.get(row));
                    Values.toVector(term.type(), Collections.singletonList(expected));
                } catch (ArithmeticException | DateTimeException | Misfit e) {
                    expected = Samples.BAD;
                }
                assertThat(Samples.plain(ours.get(row)))
                        .as("%s of %s", expression, Samples.ROWS.get(row))
                        .isEqualTo(Samples.plain(expected));
            }
        });
    }
}
