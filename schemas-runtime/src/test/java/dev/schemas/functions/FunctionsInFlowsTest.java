package dev.schemas.functions;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.listOf;
import static dev.schemas.Exprs.mapOf;
import static dev.schemas.Exprs.not;
import static dev.schemas.Exprs.returning;
import static dev.schemas.Exprs.structOf;
import static dev.schemas.Exprs.value;
import static dev.schemas.Exprs.when;
import static dev.schemas.Exprs.zip;
import static dev.schemas.testing.FlowAssert.assertThatFlow;
import static java.time.temporal.ChronoUnit.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Col;
import dev.schemas.expr.Condition;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Input;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class FunctionsInFlowsTest {
    private static final Flow<Row> ROWS = Flow.of(Samples.TYPE, Samples.ROWS);

    private static List<Object> values(Flow<?> flow, Expr value) {
        return flow.select(value.as("value")).collect().column("value");
    }

    private static Table<Row> texts(String... values) {
        return Table.ofColumn("s", Arrays.asList(values));
    }

    @Test
    void mistakesAreFoundWhenTheStepIsAdded() {
        Map<Expr, String> mistakes = new LinkedHashMap<>();
        mistakes.put(col("i").upper(), "i is int, but upper needs text");
        mistakes.put(col("s").matches("(a"), "\"(a\" is not a regular expression: Unclosed group");
        mistakes.put(col("s").extract("(a)", 2), "has no group 2");
        mistakes.put(col("s").replaceAll("(a)", "$2"), "No group 2");
        mistakes.put(col("s").replaceAll("a", "5$"), "write \\$ for a dollar sign");
        mistakes.put(col("s").like("a\\"), "escapes nothing");
        mistakes.put(col("s").split(""), "the separator is empty");
        mistakes.put(col("s").padStart(Integer.MAX_VALUE, " "), "a length up to");
        mistakes.put(col("s").size(), "text has length()");
        mistakes.put(col("s").parseDate("yyyy-mm-dd"), "MM the month");
        mistakes.put(col("d").format("YYYY-MM-dd"), "wrong around New Year");
        mistakes.put(col("d").format("HH"), "does not suit LocalDate");
        mistakes.put(col("u").year(), "atZone(zone)");
        mistakes.put(col("u").plus(1, MONTHS), "atZone(zone)");
        mistakes.put(col("d").plus(1, HOURS), "cannot count Hours in LocalDate");
        mistakes.put(col("d").plus(1), "plus(amount, unit)");
        mistakes.put(col("u").atZone(value("Mars/Olympus")), "is not a time zone");
        mistakes.put(col("i").in(1, null), "not null");
        mistakes.put(col("i").in(col("j")), "plain values");
        mistakes.put(col("i").in("1"), "i is int, but \"1\" is String");
        mistakes.put(col("i").translateStrictly(Map.of(1, "a", 1L, "b")), "two keys that are the same");
        mistakes.put(col("ss").listSum(), "needs a number");
        mistakes.put(col("xss").sort(), "has no order");
        mistakes.put(structOf(col("i").abs()), "give it a name with as");
        mistakes.put(structOf(col("i"), col("j").as("i")), "two fields called \"i\"");
        mistakes.put(structOf(col("zone")).get("zome"), "did you mean \"zone\"?");
        mistakes.put(structOf(col("i")).caseName(), "needs a union");
        mistakes.put(
                returning(Long.class).apply(col("x").valuesAs(Long.class), x -> x),
                "x is double, which cannot be read as Long");
        mistakes.forEach(
                (expression, message) -> assertThatThrownBy(() -> ROWS.add("result", expression), "%s", expression)
                        .isInstanceOf(ValidationException.class)
                        .hasMessageStartingWith("add: ")
                        .hasMessageContaining(message));
    }

    @Test
    void filterOnATestMakesItsFieldsRequired() {
        Map<Condition, String> required = new LinkedHashMap<>();
        required.put(col("i").in(1, 2), "i");
        required.put(not(col("i").in(List.of())), "i");
        required.put(col("i").between(col("j"), 5), "i j");
        required.put(not(col("i").between(col("j"), 2)), "i");
        required.put(col("s").startsWith(col("t")), "s t");
        required.put(col("s").like("a%").or(not(col("s").matches("b"))), "s");
        required.put(col("s").isBlank().or(col("t").isEmpty()), "");
        required.put(col("xs").contains(col("i")), "i xs");
        required.forEach((condition, names) -> {
            Table<Row> kept = ROWS.filter(condition).collect();
            List<String> fields = kept.rowType().fields().stream()
                    .filter(field -> !field.nullable())
                    .map(Field::column)
                    .toList();
            assertThat(String.join(" ", fields)).as("%s", condition).isEqualTo(names);
            fields.forEach(field -> assertThat(kept.column(field)).isNotEmpty().doesNotContainNull());
        });
    }

    @Test
    void betweenIsPushedDownAsItsBounds() {
        assertThat(ROWS.filter(col("i").between(1, 3))
                        .explain()
                        .lines()
                        .filter(line -> line.contains("pushed"))
                        .toList())
                .isEqualTo(ROWS.filter(col("i").ge(1).and(col("i").le(3)))
                        .explain()
                        .lines()
                        .filter(line -> line.contains("pushed"))
                        .toList())
                .isNotEmpty();
    }

    @Test
    void functionSeesOnlyTheRowsThatNeedIt() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        Col length = returning(Integer.class).apply(col("s").valuesAs(String.class), text -> {
            seen.add(text);
            return text.length();
        });
        assertThat(values(
                        texts("one", "skip", null, "three"),
                        when(col("s").eq("skip"), -1).otherwise(length)))
                .containsExactly(3, -1, null, 5);
        assertThat(seen).containsExactlyInAnyOrder("one", "three");
    }

    @Test
    void functionNeverSeesTheValueOfARowThatFailed() {
        Set<Long> seen = ConcurrentHashMap.newKeySet();
        Col noted = returning(Boolean.class).apply(col("n").plus(1).valuesAs(Long.class), seen::add);
        assertThatThrownBy(() -> values(Table.ofColumn("n", new long[] {4, Long.MAX_VALUE}), noted))
                .hasMessageContaining("overflows");
        assertThat(seen).containsExactly(5L);
    }

    @Test
    void whatAFunctionThrowsOrWronglyReturnsMakesABadRow() {
        Input<String> text = col("s").valuesAs(String.class);
        assertThatThrownBy(
                        () -> values(texts("1", "x"), returning(Integer.class).apply(text, Integer::valueOf)))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("2", "the function threw java.lang.NumberFormatException")
                .hasRootCauseInstanceOf(NumberFormatException.class);
        assertThatThrownBy(() -> values(texts("1"), returning(Integer.class).apply(text, any -> null)))
                .hasMessageContaining("orNull()");
        assertThatThrownBy(() ->
                        values(texts("1.234"), returning(new DecimalType(5, 2)).apply(text, BigDecimal::new)))
                .hasMessageContaining("more than 2 digits after the point");
        assertThat(values(texts("1"), returning(Integer.class).orNull().apply(text, any -> null)))
                .containsOnlyNulls();
        assertThat(values(
                        texts("a", null),
                        returning(String.class).applyToAll(List.of(text, value(1)), Object::toString)))
                .containsExactly("[a, 1]", "[null, 1]");
    }

    @Test
    void errorsHideSensitiveValues() {
        Table<Row> pins =
                Table.ofColumn(Field.required("s", Scalar.TEXT).with(new Trait.Sensitive()), List.of("secret"));
        Flow<Row> nested = pins.nest("card", "s");
        List<Flow<Row>> failing = List.of(
                pins.select(returning(Integer.class).apply(col("s").valuesAs(String.class), Integer::valueOf)),
                nested.select(returning(Integer.class).apply(col("card"), card -> Integer.valueOf(card.toString()))),
                pins.select(col("s").translateStrictly(Map.of("a", 1))),
                pins.select(col("s").trim().parseDate("dd.MM.yyyy")),
                pins.select(value(Instant.EPOCH).atZone(col("s"))),
                pins.select(mapOf(listOf(col("s"), col("s")), listOf(1, 2))),
                pins.split("s", ",", "a", "b"));
        failing.forEach(flow -> assertThatThrownBy(flow::toList)
                .isInstanceOf(DataException.class)
                .hasMessageNotContaining("secret")
                .hasNoCause());
    }

    @Test
    @Timeout(60)
    void runawayWorkMakesABadRow() {
        assertThatThrownBy(() -> values(texts("a".repeat(60)), col("s").matches("(.*a){25}b")))
                .hasMessageContaining("100 million steps");
        assertThatThrownBy(() -> values(texts("ab".repeat(200_000)), col("s").matches("(a|b+?)*")))
                .hasMessageContaining("too long for the regular expression");
        assertThatThrownBy(() -> values(texts("abc"), col("s").repeat(Integer.MAX_VALUE)))
                .hasMessageContaining("64 MiB");
        assertThat(values(texts("a".repeat(5000)), col("s").like("%a".repeat(30) + "%b")))
                .containsExactly(false);
    }

    @Test
    void yearMonthThatCouldNotBeReadBackIsABadRow() {
        assertThatThrownBy(() -> values(ROWS, col("far").toYearMonth())).hasMessageContaining("is after 9999");
    }

    @Test
    void splitPutsThePartsInTheFieldsPlace() {
        Table<Row> packed = Table.header("key", "n")
                .row("EUR::DE", 1)
                .row("::", 2)
                .row(null, 3)
                .build();
        assertThatFlow(packed.split("key", "::", "unit", "geo"))
                .withSameTypes()
                .isEqualTo(Table.header("unit", "geo", "n")
                        .row("EUR", "DE", 1)
                        .row("", "", 2)
                        .row(null, null, 3)
                        .build());
        assertThat(values(
                        packed.groupBy("n")
                                .nest("rows")
                                .split("rows.key", "::", "unit", "geo")
                                .sortBy("n"),
                        col("rows").head().get("geo")))
                .containsExactly("DE", "", null);
        assertThatThrownBy(() ->
                        texts("a,b,c").split("s", ",", "x", "y").select("x").toList())
                .hasMessageContaining("\"a,b,c\" has 3 parts, not 2");
        assertThatThrownBy(() -> packed.split("key", ",", "n", "geo")).hasMessageContaining("two fields called \"n\"");
        assertThatThrownBy(() -> packed.split("n", ",", "a")).hasMessage("split: n is int, but split needs text");
    }

    @Test
    void zipAndSingleRefuseToLoseElements() {
        Expr people =
                zip(col("names").split("|").as("name"), col("ages").split("|").as("age"));
        assertThat(values(
                        Table.header("names", "ages")
                                .row("Ada|Bo", "36|7")
                                .row("Cy", null)
                                .build(),
                        people))
                .containsExactly(List.of(Map.of("name", "Ada", "age", "36"), Map.of("name", "Bo", "age", "7")), null);
        assertThatThrownBy(() ->
                        values(Table.header("names", "ages").row("Ada|Bo", "36").build(), people))
                .hasMessageContaining("the lists have 2 and 1 elements");
        assertThat(values(texts("a", null), col("s").split(",").single())).containsExactly("a", null);
        assertThatThrownBy(() -> values(texts("a,b"), col("s").split(",").single()))
                .hasMessageContaining("has 2 elements");
    }

    @Test
    void functionsApplyToKeysAndToTheResultsOfAggregates() {
        assertThatFlow(texts("b1", "B2", "a3", "b1")
                        .groupBy(col("s").substring(0, 1).lower().as("key"))
                        .aggregate(
                                col("s").collect().distinct().sort().join("+").as("all"),
                                col("s").length().collect().listSum().as("sum")))
                .inAnyOrder()
                .isEqualTo(Table.header("key", "all", "sum")
                        .row("b", "B2+b1", 6)
                        .row("a", "a3", 2)
                        .build());
    }
}
