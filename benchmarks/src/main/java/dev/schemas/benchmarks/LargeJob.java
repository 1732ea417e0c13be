package dev.schemas.benchmarks;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.partitionBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import java.util.Locale;

/** The jobs on data that is larger than memory, each as a flow and as SQL. */
enum LargeJob {
    SORT,
    GROUP,
    DISTINCT,
    JOIN,
    MEDIAN,
    WINDOW;

    Flow<Row> flow(LargeInputs inputs) {
        Flow<Row> events = inputs.eventFlow();
        return switch (this) {
            case SORT -> events.sortBy("account");
            case GROUP ->
                events.groupBy("account")
                        .aggregate(
                                count().as("events"),
                                col("amount").sum().as("total"),
                                col("day").max().as("latest"));
            case DISTINCT -> events.select("account", "city", "note").distinct();
            // The right side is the one that is held, so that is where a large key hurts.
            case JOIN -> inputs.accountFlow().fullJoin(events, col("name").eq(col("account")));
            case MEDIAN ->
                events.groupBy("account")
                        .aggregate(
                                col("amount").median().as("middle"),
                                col("id").countDistinct().as("ids"));
            case WINDOW ->
                events.select("id", "account", "amount")
                        .add(
                                "so_far",
                                col("amount")
                                        .sum()
                                        .over(partitionBy(col("account")).running()));
        };
    }

    String sql() {
        return switch (this) {
            case SORT -> "from events order by account, id";
            case GROUP ->
                "select account, count(*) events, sum(amount) total, max(day) latest from events group by account";
            case DISTINCT -> "select distinct account, city, note from events";
            case JOIN -> "from accounts full join events on name = account";
            case MEDIAN -> "select account, median(amount) middle, count(distinct id) ids from events group by account";
            case WINDOW ->
                "select id, account, amount, sum(amount) over (partition by account order by id rows unbounded preceding)"
                        + " so_far from events";
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
