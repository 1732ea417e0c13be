package dev.schemas.benchmarks.survey;

import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Schema;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;

/** A row of the table that the steps work on. */
@Schema
public record Visit(
        long id,
        long customer,
        String country,
        String email,
        long skewed,
        @Decimal(precision = 12, scale = 2) BigDecimal price,
        double weight,
        LocalDateTime moment,
        List<Long> tags) {
    /** What the lambdas make of a visit. */
    @Schema
    public record Score(long id, String country, double points) {}
}
