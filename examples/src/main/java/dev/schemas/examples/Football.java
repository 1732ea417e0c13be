package dev.schemas.examples;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.listOf;
import static dev.schemas.Exprs.structOf;
import static dev.schemas.examples.MatchSchema.MATCH;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.annotation.Schema;
import dev.schemas.expr.Col;
import dev.schemas.expr.IntegerExpr;
import java.time.LocalDate;

/** Makes a league table of international football results, with three points for a win. */
public final class Football {
    private Football() {}

    @Schema
    public record Match(
            LocalDate date, String homeTeam, String awayTeam, int homeScore, int awayScore, String tournament) {}

    static Flow<Row> standings(Flow<Match> matches, String tournament, int lastYear) {
        IntegerExpr homeLead = MATCH.homeScore.minus(MATCH.awayScore);
        Col home = structOf(MATCH.homeTeam.as("team"), homeLead.as("lead"));
        Col away = structOf(MATCH.awayTeam.as("team"), homeLead.negate().as("lead"));
        return matches.filter(
                        MATCH.tournament.eq(tournament).and(MATCH.date.year().le(lastYear)))
                .select(listOf(home, away).as("side"))
                .explode("side")
                .unnest("side")
                .groupBy("team")
                .aggregate(
                        count().as("played"),
                        count().where(col("lead").gt(0)).as("won"),
                        count().where(col("lead").eq(0)).as("drawn"),
                        count().where(col("lead").lt(0)).as("lost"),
                        col("lead").sum().as("difference"))
                .add("points", col("won").times(3).plus(col("drawn")))
                .sortBy(col("points").desc(), col("difference").desc(), col("team"));
    }

    /** Takes a CSV file of results. */
    public static void main(String[] arguments) {
        System.out.println(standings(Flow.read(arguments[0], MATCH), "FIFA World Cup", 2018)
                .collect());
    }
}
