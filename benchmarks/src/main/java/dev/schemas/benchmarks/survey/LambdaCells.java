package dev.schemas.benchmarks.survey;

import static dev.schemas.benchmarks.survey.ScoreSchema.SCORE;
import static dev.schemas.benchmarks.survey.VisitSchema.VISIT;

import dev.schemas.Table;
import dev.schemas.benchmarks.survey.Visit.Score;
import java.sql.SQLException;
import java.util.List;

/** Steps on records, from a table in memory to another. We make each record, and the streams have theirs already. */
final class LambdaCells {
    private LambdaCells() {}

    static List<Cell> all(Bench bench) throws SQLException {
        Table<Visit> t = StepCells.records(bench).collect();
        StreamPeers streams = new StreamPeers(t);
        String scores = "select id, country, weight * 2 as points from t";
        return List.of(
                Cell.of(
                                "filter by typed fields",
                                () -> t.filter(VISIT.weight.gt(100_000.0)),
                                "from t where weight > 100000")
                        .beside(streams.doing(
                                all -> all.filter(LambdaCells::isHeavy).toList())),
                Cell.of("filter", () -> t.filter(LambdaCells::isHeavy), "from t where weight > 100000")
                        .beside(streams.doing(
                                all -> all.filter(LambdaCells::isHeavy).toList())),
                Cell.of("map", () -> t.map(SCORE, LambdaCells::score), scores)
                        .beside(streams.doing(all -> all.map(LambdaCells::score).toList())),
                Cell.of(
                                "mapBatches",
                                () -> t.mapBatches(
                                        SCORE,
                                        batch -> batch.stream()
                                                .map(LambdaCells::score)
                                                .toList()),
                                scores)
                        .beside(streams.doing(all -> all.map(LambdaCells::score).toList())),
                Cell.of(
                                "flatMap",
                                () -> t.flatMap(SCORE, LambdaCells::scoresOfTags),
                                "select id, country, unnest(tags)::double as points from t")
                        .beside(streams.doing(all -> all.flatMap(visit -> scoresOfTags(visit).stream())
                                .toList())));
    }

    private static boolean isHeavy(Visit visit) {
        return visit.weight() > 100_000;
    }

    private static Score score(Visit visit) {
        return new Score(visit.id(), visit.country(), visit.weight() * 2);
    }

    private static List<Score> scoresOfTags(Visit visit) {
        return visit.tags().stream()
                .map(tag -> new Score(visit.id(), visit.country(), tag.doubleValue()))
                .toList();
    }
}
