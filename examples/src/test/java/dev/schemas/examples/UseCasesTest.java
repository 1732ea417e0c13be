package dev.schemas.examples;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.examples.CarSchema.CAR;
import static dev.schemas.examples.LineSchema.LINE;
import static dev.schemas.examples.MatchSchema.MATCH;
import static dev.schemas.examples.ObservationSchema.OBSERVATION;
import static dev.schemas.testing.FlowAssert.assertThatFlow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.Table;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The figures for real files were computed apart from this library, with Python's csv module. */
class UseCasesTest {
    @Test
    void wordsAreCountedWhateverTheirCase() {
        Flow<WordCount.Line> lines = Flow.of(
                LINE,
                Stream.of("Rain, rain; the RAIN!", "", "the café")
                        .map(WordCount.Line::new)
                        .toList());
        assertThatFlow(WordCount.byWord(lines))
                .isEqualTo(Table.header("word", "count")
                        .row("rain", 3)
                        .row("the", 2)
                        .row("café", 1)
                        .build());
        assertThatFlow(WordCount.byLength(lines))
                .isEqualTo(Table.header("length", "count").row(3, 2).row(4, 4).build());
    }

    @Test
    void midsizeCarsHaveTheKnownMeanPrice() {
        Flow<Cars.Car> cars = Flow.read(Corpus.real("Cars93.csv"), CAR);
        assertThatFlow(Cars.priceByType(cars).filter(CAR.type.eq("Midsize")))
                .within(5e-7)
                .isEqualTo(Table.header("type", "count", "mean_price")
                        .row("Midsize", 22, 27.218182)
                        .build());
        Table<Row> small = Cars.smallEngines(cars).collect();
        assertThat(small).hasSize(84);
        assertThat(small.get(0).values()).containsExactly("Nissan Quest", 1859.7);
    }

    @Test
    void eurostatCellsBecomeOneRowEach() {
        Table<Eurostat.Observation> tidy = Eurostat.tidy(Flow.read(Corpus.real("eurostat/nama_10r_2gdp.tsv")))
                .collect();
        assertThat(tidy)
                .contains(new Eurostat.Observation("EUR_HAB", "FI", 2013, Optional.of(37_400.0), Optional.of("e")));
        Row totals = tidy.aggregate(
                        count(),
                        OBSERVATION.value.countNulls(),
                        OBSERVATION.flags.count(),
                        OBSERVATION
                                .value
                                .sum()
                                .where(OBSERVATION.unit.eq("EUR_HAB").and(OBSERVATION.year.eq(2014))))
                .single();
        assertThat(totals.values()).containsExactly(38_460L, 1186L, 144L, 10_871_400.0);
    }

    @Test
    void brazilLeadsTheWorldCupTable() {
        assertThatFlow(Football.standings(Flow.read(Corpus.real("football/results.csv"), MATCH), "FIFA World Cup", 2018)
                        .limit(3))
                .isEqualTo(Table.header("team", "played", "won", "drawn", "lost", "difference", "points")
                        .row("Brazil", 109, 73, 18, 18, 124, 237)
                        .row("Germany", 109, 67, 20, 22, 101, 221)
                        .row("Italy", 83, 45, 21, 17, 51, 156)
                        .build());
    }

    @Test
    void saleFallsInTheQuarterOfTheShopsZone() {
        assertThat(SalesPivot.byQuarter(SalesPivot.sample()).collect() + "\n").isEqualTo("""
                category     Q1     Q2    Q3     Q4
                --------  -----  -----  ----  -----
                books     33.10   null  null  30.00
                music      null  29.97  null   null
                """);
    }

    @Test
    void wideRowIsRenested() {
        Flow<Row> nested = Renesting.nested(Renesting.sample());
        assertThat(nested.toList())
                .extracting(Row::toString)
                .containsExactly(
                        "{id: 1, contact: {phone: 555-0100, address: {city: Lyon, zip: 69001}}, children: [{name: A, age: 7}, {name: B, age: 4}]}",
                        "{id: 2, contact: {phone: null, address: {city: Oslo, zip: 0150}}, children: null}");
        assertThat(nested.collect()
                        .column(col("children").reduce(col("children.age").max())))
                .containsExactly(7L, null);
    }
}
