package dev.schemas;

import static dev.schemas.Exprs.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.DataException;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TableTest {
    enum Size {
        SMALL,
        LARGE
    }

    private static final Table<Row> PRICES = Table.header("item", "count", "price", "size")
            .row("tea", 3, new BigDecimal("2.5"), Size.SMALL)
            .row("coffee", null, new BigDecimal("12.25"), Size.LARGE)
            .build();

    private static Table<Row> texts(String... values) {
        return Table.ofColumn("text", Arrays.asList(values)).with("n", new long[values.length]);
    }

    @Test
    void rowsGiveEachColumnTheNarrowestTypeThatHoldsThem() {
        assertThat(PRICES.rowType()).hasToString("{item: String, count: int?, price: decimal(4, 2), size: Size}");
        assertThat(Table.header("a", "b")
                        .row(1, null)
                        .row(2L, List.of())
                        .row(3, List.of(1))
                        .build()
                        .rowType())
                .hasToString("{a: long, b: List<int>?}");
    }

    @Test
    void wrongRowsAndColumnsAreRefused() {
        assertThatThrownBy(() -> Table.header("a", "b").row(1))
                .hasMessage("row 1 has 1 values, but the columns are a, b");
        assertThatThrownBy(() -> Table.header("a").row(1).row("x").build()).hasMessageContaining("both int and String");
        assertThatThrownBy(() -> PRICES.with("x", new long[3]))
                .hasMessageContaining("has 3 values, but the table has 2 rows");
        assertThatThrownBy(() -> PRICES.with("item", new long[2])).hasMessageContaining("already");
        Field positive = Field.required("a", Scalar.INT8).with(new Trait.Min(BigDecimal.ONE));
        for (Integer wrong : Arrays.asList(300, 0, null)) {
            assertThatThrownBy(() -> Table.ofColumn(positive, Arrays.asList(1, wrong)))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("2");
        }
    }

    @Test
    void rowsAndColumnsAreReachedAcrossBatches() {
        long[] ids = LongStream.range(0, 10_000).toArray();
        Table<Row> table = Table.ofColumn("id", ids)
                .with("text", Arrays.stream(ids).mapToObj(id -> "t" + id).toList());
        ids[0] = -1;
        for (int index : new int[] {0, 4095, 4096, 9999}) {
            assertThat(table.get(index).getLong("id")).isEqualTo(index);
            assertThat(table.row(index).getString("text")).isEqualTo("t" + index);
            assertThat(table.column("id").getLong(index)).isEqualTo(index);
            assertThat(table.column(1).get(index)).isEqualTo("t" + index);
        }
        assertThat(table).hasSize(10_000);
        assertThat(Arrays.stream(table.column(col("id").times(2).valuesAs(Long.class))
                                .toLongArray())
                        .sum())
                .isEqualTo(99_990_000);
        assertThat(table.filter(col("id").lt(3)).count()).isEqualTo(3);
        assertThatThrownBy(() -> table.get(10_000)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void columnIsReadAsAnyClassThatHoldsIt() {
        assertThat(PRICES.column("count", long.class)).containsExactly(3L, null);
        assertThat(PRICES.column("size", Size.class)).containsExactly(Size.SMALL, Size.LARGE);
        assertThat(PRICES.column("price").toDoubleArray()).containsExactly(2.5, 12.25);
        assertThatThrownBy(() -> PRICES.column("price", Long.class))
                .hasMessageContaining("price is decimal(4, 2), which cannot be read as Long");
        assertThatThrownBy(() -> PRICES.column("price").getLong(0)).hasMessageContaining("cannot be read as long");
    }

    @Test
    void primitiveAccessNeverTurnsNullIntoZero() {
        assertThat(PRICES.column("count").getInt(0)).isEqualTo(3);
        assertThatThrownBy(() -> PRICES.column("count").toLongArray())
                .hasMessageContaining("\"count\" is null at index 1");
    }

    @Test
    void textAlignsNumbersRight() {
        assertThat(PRICES.toString() + "\n").isEqualTo("""
                item    count  price  size
                ------  -----  -----  -----
                tea         3   2.50  SMALL
                coffee   null  12.25  LARGE
                """);
        assertThat(PRICES.limit(0).collect().toString().lines())
                .containsExactly("item  count  price  size", "----  -----  -----  ----");
    }

    @Test
    void longTableShowsItsHeadAndTail() {
        Table<Row> table = Table.ofColumn("n", LongStream.range(0, 5000).toArray());
        assertThat(table.printer().maxRows(3).text().lines())
                .containsExactly("   n", "----", "   0", "   1", " ...", "4999", "5000 rows, 3 shown");
        assertThat(table.toString().lines()).hasSize(24);
        assertThat(table.printer().whole().text().lines()).hasSize(5002);
        assertThat(table.toHtml()).contains("<caption>5000 rows, 20 shown</caption>", ">4999<");
    }

    @Test
    void wideAndCombiningCharactersKeepColumnsAligned() {
        assertThat(texts("東京都", "e\u0301", "👩\u200d🔬", "🇩🇪", "ｱ", "한")
                        .toString()
                        .lines()
                        .skip(2))
                .containsExactly(
                        "東京都  0", "e\u0301       0", "👩\u200d🔬      0", "🇩🇪      0", "ｱ       0", "한      0");
        assertThat(texts("東京都千代田区").printer().maxWidth(8).text()).endsWith("東京...  0");
    }

    @Test
    void controlCharactersAreEscapedAndNullIsNotTheTextNull() {
        assertThat(texts("a\r\nb\t", "\u001b[2J", "\u202ex", "null", null)
                        .toString()
                        .lines()
                        .skip(2)
                        .map(line -> line.split(" ", -1)[0]))
                .containsExactly("a\\r\\nb\\t", "\\u001b[2J", "\\u202ex", "\"null\"", "null");
    }

    @Test
    void markdownKeepsValuesPlain() {
        assertThat(texts("a|*b*", "<i>[x]", "_a_b_").toMarkdown() + "\n").isEqualTo("""
                | text       |   n |
                | ---------- | --: |
                | a\\|\\*b\\*   |   0 |
                | \\<i\\>\\[x\\] |   0 |
                | \\_a_b\\_    |   0 |
                """);
    }

    @Test
    void htmlIsReadBackAsTheSameText() throws Exception {
        String hostile = "<script>alert('x')</script> & \"q\"";
        String html = Table.ofColumn("<b>", List.of(hostile)).toHtml();
        org.w3c.dom.Document page = javax.xml.parsers.DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(html.getBytes(UTF_8)));
        assertThat(page.getElementsByTagName("th").item(0).getTextContent()).isEqualTo("<b>");
        assertThat(page.getElementsByTagName("td").item(0).getTextContent()).isEqualTo(hostile);
    }

    @Test
    void sensitiveValuesAreHiddenInEveryForm() {
        Table<Row> table = Table.ofColumn(
                        Field.required("pin", Scalar.TEXT).with(new Trait.Sensitive()), List.of("4711"))
                .with("n", new long[1]);
        for (Table<Row> shown : List.of(
                table,
                table.nest("card", "pin").collect(),
                table.select(col("pin").orElse("x")).collect())) {
            assertThat(List.of(
                            shown.toString(),
                            shown.toMarkdown(),
                            shown.toHtml(),
                            shown.column(0).toString()))
                    .allSatisfy(text -> assertThat(text).contains("*").doesNotContain("4711"));
        }
        assertThat(table.column("pin").get(0)).isEqualTo("4711");
    }
}
