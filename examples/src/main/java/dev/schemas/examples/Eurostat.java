package dev.schemas.examples;

import static dev.schemas.Exprs.col;
import static dev.schemas.examples.ObservationSchema.OBSERVATION;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.annotation.Schema;
import dev.schemas.type.Scalar;
import java.util.Optional;

/**
 * Tidies a Eurostat bulk table. Its first column packs the keys, each year is a column, and a cell is a number or a
 * colon, perhaps with flag letters after it.
 */
public final class Eurostat {
    private Eurostat() {}

    @Schema
    public record Observation(String unit, String region, int year, Optional<Double> value, Optional<String> flags) {}

    static Flow<Observation> tidy(Flow<Row> table) {
        return table.rename(Fields.at(0), packed -> "keys")
                .cast(Fields.all(), Scalar.TEXT)
                .split("keys", ",", "unit", "region")
                .unpivot(Fields.allBut("unit", "region"), "year", "cell")
                .select(
                        col("unit").required().as("unit"),
                        col("region").required().as("region"),
                        col("year").trim().toLong().as("year"),
                        col("cell").extract("^[^: ]+", 0).toDouble().as("value"),
                        col("cell").extract(" ([a-z]+)", 1).as("flags"))
                .as(OBSERVATION);
    }

    /** Takes a table such as {@code nama_10r_2gdp.tsv}. */
    public static void main(String[] arguments) {
        System.out.println(tidy(Flow.read(arguments[0])).collect());
    }
}
