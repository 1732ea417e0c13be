package dev.schemas.xml;

import static dev.schemas.xml.OrderSchema.ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RejectFile;
import dev.schemas.Row;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Schema;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadingTest {
    // snippet: xml-records
    @Schema
    record Order(long id, LocalDate placed, Optional<String> note, List<Line> lines) {}

    @Schema
    record Line(String sku, int quantity, Price price) {}

    @Schema
    record Price(
            String currency,
            @Decimal(precision = 9, scale = 2) BigDecimal value) {}
    // end snippet

    private static final String LINE =
            "<line sku='A-1'><quantity>2</quantity><price currency='EUR'>9.50</price></line>";
    private static final Line ONE = new Line("A-1", 2, new Price("EUR", new BigDecimal("9.50")));
    private static final RowType NAMES =
            RowType.of(Field.required("id", Scalar.INT32), Field.optional("name", Scalar.TEXT));

    @TempDir
    Path folder;

    private Xml file(String text) throws IOException {
        return Xml.file(Files.writeString(folder.resolve("a.xml"), text));
    }

    private static String order(int id, String content) {
        return "<order id='" + id + "'><placed>\n 2024-05-01\n</placed>" + content + "</order>\n";
    }

    private static List<String> texts(Flow<Row> flow) {
        return flow.toList().stream().map(row -> row.values().toString()).toList();
    }

    @Test
    void repeatedElementsWithAttributesBecomeNestedRecords() throws IOException {
        Path in = Files.writeString(
                folder.resolve("in.xml"),
                "<export><made>today</made><orders>"
                        + order(1, LINE + "<note>a &amp; <![CDATA[<b>]]><!-- c --></note>" + LINE) + order(2, "")
                        + "</orders></export>");
        Path out = folder.resolve("out.xml");

        // snippet: xml
        Flow<Order> orders = Flow.read(in, ORDER);
        orders.write(Xml.file(out).element("orders/order"));
        // end snippet

        LocalDate day = LocalDate.of(2024, 5, 1);
        assertThat(orders.toList())
                .containsExactly(
                        new Order(1, day, Optional.of("a & <b>"), List.of(ONE, ONE)),
                        new Order(2, day, Optional.empty(), List.of()));
        assertThat(Flow.read(out, ORDER).toList()).isEqualTo(orders.toList());
    }

    @Test
    void listMayBeWrappedOrRepeatedUnderEitherName() throws IOException {
        for (int count = 0; count < 3; count++) {
            String lines = LINE.repeat(count);
            for (String form :
                    List.of(lines, "<Lines count='9'>\n" + lines + "\n</Lines>", lines.replace("line", "lines"))) {
                assertThat(Flow.read(file("<orders>" + order(1, form) + "</orders>"), ORDER)
                                .toList()
                                .get(0)
                                .lines())
                        .as(form)
                        .isEqualTo(Collections.nCopies(count, ONE));
            }
        }
        RowType tags = RowType.of(Field.required("categories", new ListType(Scalar.TEXT, false)));
        assertThat(texts(Flow.read(
                        file(
                                "<r><a><category>x</category><category/></a><a><categories><c>y</c></categories></a><a><categories>z</categories></a><a><categories/></a></r>"),
                        tags)))
                .containsExactly("[[x, ]]", "[[y]]", "[[z]]", "[[]]");
    }

    @Test
    void listUnderAnotherNameIsNotReadAsEmpty() throws IOException {
        Xml source = file("<orders>" + order(1, LINE.replace("line", "position")) + "</orders>");
        assertThatThrownBy(() -> Flow.read(source, ORDER).count())
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("Order.lines", "position");
    }

    @Test
    void prefixesCountOnlyWhereTheyTellNamesApart() throws IOException {
        Xml source = file(
                "<s:r xmlns:s='urn:s' xmlns:i='http://www.w3.org/2001/XMLSchema-instance' xmlns='urn:d'><s:a s:id='1' name='x'><s:name>y</s:name><name>z</name></s:a><s:a s:id='2'><name i:nil='true'/></s:a></s:r>");
        assertThat(texts(Flow.read(source, NAMES))).containsExactly("[1, z]", "[2, null]");
        assertThat(Flow.read(source).rowType().columns()).containsExactly("id", "@name", "s:name", "name");
        assertThat(texts(Flow.read(source))).containsExactly("[1, x, y, z]", "[2, null, null, null]");
    }

    @Test
    void markupWithinTextIsKept() throws IOException {
        Xml source = file(
                "<r><a id='1'><name>one <b>two</b> <i k='v'>three</i></name></a><a id='2'><name> x </name></a></r>");
        assertThat(texts(Flow.read(source))).containsExactly("[1, one <b>two</b> <i k=\"v\">three</i>]", "[2,  x ]");
        assertThat(texts(Flow.read(source.trim(), NAMES))).endsWith("[2, x]");
    }

    @Test
    void schemaIsInferredAtEveryDepth() throws IOException {
        Xml source = file("<export><made>today</made><orders>"
                        + order(1, LINE + LINE + "<tags><tag>007</tag><tag>8</tag></tags><paid>true</paid>")
                        + order(2, "<paid/>") + "</orders></export>")
                .inferFromAllRows();
        assertThat(Flow.read(source).rowType())
                .hasToString(
                        "{id: long, placed: LocalDate, line: List<{sku: String, quantity: long, price: {currency: String, value: double?}}>, tags: List<String>?, paid: boolean?}");
        assertThat(Flow.read(source).toList())
                .extracting(row -> row.get("tags"))
                .containsExactly(List.of("007", "8"), null);
    }

    @Test
    void rowsAreFoundInDocumentsOfEachCommonShape() throws IOException {
        for (String form : List.of(
                "<a id='1' name='x'/>",
                "<r><a><id>1</id><name>x</name></a></r>",
                "<rows><row id='1' name='x'/></rows>")) {
            Xml source = file(form);
            assertThat(texts(Flow.read(source, NAMES))).as(form).containsExactly("[1, x]");
            assertThat(texts(Flow.read(source))).as(form).containsExactly("[1, x]");
        }
        assertThat(texts(Flow.read(file("<r id='9'><a id='1'/><a id='2'/></r>"), NAMES)))
                .containsExactly("[1, null]", "[2, null]");
        assertThat(texts(Flow.read(
                        file("<r><name>feed</name><id>0</id><a><id>1</id><name>x</name></a><a><id>2</id></a></r>"),
                        NAMES)))
                .containsExactly("[1, x]", "[2, null]");
        assertThat(texts(Flow.read(file("<r><g><a id='1'/></g><g><a id='2'/></g></r>"), NAMES)))
                .hasSize(2);
        assertThat(texts(Flow.read(file("<r><n>1</n><n>2</n></r>")))).containsExactly("[1]", "[2]");
        assertThat(texts(Flow.read(file("<r/>"), NAMES))).isEmpty();
    }

    @Test
    void rowsThatCouldBeEitherElementMustBeNamed() throws IOException {
        Xml source =
                file("<r><old><car id='1'/></old><new><car id='2'/><car id='3'/><van id='4'/><van id='5'/></new></r>");
        assertThatThrownBy(() -> Flow.read(source, NAMES).count()).hasMessageContainingAll("car, van", "element(");
        assertThatThrownBy(() -> Flow.read(source).count()).hasMessageContaining("car, van");
        assertThat(Flow.read(source.element("car"), NAMES).count()).isEqualTo(3);
        assertThat(Flow.read(source.element("/r/new/*"), NAMES).count()).isEqualTo(4);
        assertThatThrownBy(() -> Flow.read(source.element("cars"), NAMES).count())
                .hasMessageContaining("did you mean \"car\"");
        assertThat(Flow.read(file("<r><made>today</made><cars/></r>").element("car"), NAMES)
                        .count())
                .isZero();
    }

    @Test
    void badRowNamesItsLineAndPathAndIsReadAgainOnceMended() throws IOException {
        Xml source = file("<orders xmlns:s='urn:s'>\n" + order(1, LINE)
                + order(2, LINE.replace(">2<", ">two<").replace("price", "s:price")) + "</orders>");
        assertThatThrownBy(() -> Flow.read(source, ORDER).count())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("a.xml:5: column \"lines.quantity\": \"two\"");
        Path rejects = folder.resolve("rejects.jsonl");
        assertThat(Job.create().rejects(rejects.toString()).count(Flow.read(source, ORDER)))
                .isEqualTo(1);
        Files.writeString(rejects, Files.readString(rejects).replace("two", "2"));
        assertThat(Flow.read(RejectFile.of(rejects), ORDER).toList().get(0).lines())
                .containsExactly(ONE);
    }

    @Test
    void secondValueOfASingleFieldIsNotDropped() throws IOException {
        Xml source = file("<r><a id='1'><name>x</name><name>y</name></a></r>");
        assertThatThrownBy(() -> Flow.read(source, NAMES).count())
                .hasMessageContainingAll("\"name\"", "more than once");
    }

    @Test
    void memberAfterTheSampleSaysHowToScanAll() throws IOException {
        Xml source = file("<r>" + "<a id='1'/>".repeat(20_000) + "<a id='2'><late>x</late></a></r>");
        assertThatThrownBy(() -> Flow.read(source).count()).hasMessageContainingAll("late", "inferFromAllRows()");
        assertThat(Flow.read(source.inferFromAllRows()).count()).isEqualTo(20_001);
    }

    @Test
    void encodingIsTheOneDeclaredOrNamed() throws IOException {
        String rows = "<r><a id='1' name='Zoë'/></r>";
        Path path = folder.resolve("a.xml");
        for (String charset : List.of("UTF-8", "UTF-16", "windows-1252")) {
            Files.writeString(
                    path, "<?xml version='1.0' encoding='" + charset + "'?>" + rows, Charset.forName(charset));
            assertThat(texts(Flow.read(path, NAMES))).containsExactly("[1, Zoë]");
        }
        for (String start : List.of("", "<?xml version='1.0' encoding='UTF-16'?>")) {
            Files.writeString(path, start + rows, Charset.forName("windows-1252"));
            assertThatThrownBy(() -> Flow.read(path, NAMES).count())
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("charset");
            assertThat(texts(Flow.read(Xml.file(path).charset("windows-1252"), NAMES)))
                    .containsExactly("[1, Zoë]");
        }
    }
}
