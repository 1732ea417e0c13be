package dev.schemas.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingTest {
    @TempDir
    Path folder;

    @Test
    void anotherParserReadsWhatIsWritten() throws Exception {
        RowType type = RowType.of(
                Field.required("Unit Price", Scalar.FLOAT64),
                Field.required("@id", Scalar.TEXT),
                Field.optional("note", Scalar.TEXT),
                Field.optional("gone", Scalar.TEXT),
                Field.required("2nd", new ListType(Scalar.INT32, true)),
                Field.required("größe", new MapType(Scalar.TEXT, Scalar.BOOLEAN, false)),
                Field.required("bell", Scalar.TEXT));
        List<Row> rows = List.of(Row.of(
                type,
                1.5,
                "\"a\"\n\tb",
                "</note> ]]> &amp;\r\n😀",
                null,
                Arrays.asList(1, null),
                Map.of("k", true),
                "a\u0007"));
        Path file = folder.resolve("a.xml");
        Flow.of(type, rows).write(Xml.file(file).element("shop/order"));

        var document = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(file.toFile());
        Map<String, String> expected = Map.of(
                "Unit_x0020_Price",
                "1.5",
                "@id",
                "\"a\"\n\tb",
                "note",
                "</note> ]]> &amp;\r\n😀",
                "_x0032_nd/item[1]",
                "1",
                "_x0032_nd/item[2]/@*[local-name()='nil']",
                "true",
                "größe/entry[key='k']/value",
                "true",
                "bell",
                "a_x0007_");
        for (Map.Entry<String, String> entry : expected.entrySet()) {
            assertThat(XPathFactory.newDefaultInstance().newXPath().evaluate("/shop/order/" + entry.getKey(), document))
                    .as(entry.getKey())
                    .isEqualTo(entry.getValue());
        }
        assertThat(document.getElementsByTagName("gone").getLength()).isZero();
        assertThat(Flow.read(file, type).toList()).isEqualTo(rows);
    }

    @Test
    void nullOfAFieldWithADefaultAndRecordsWithAFieldNamedItemReadBack() {
        RowType line = RowType.of(Field.optional("item", Scalar.TEXT));
        RowType type = RowType.of(
                Field.optional("country", Scalar.TEXT).with(new Trait.Default("DE")),
                Field.required("lines", new ListType(line, false)));
        List<Row> rows =
                List.of(Row.of(type, null, List.of(Collections.singletonMap("item", null), Map.of("item", "x"))));
        Flow.of(type, rows).write(folder.resolve("a.xml"));
        assertThat(Flow.read(folder.resolve("a.xml"), type).toList()).isEqualTo(rows);
    }

    @Test
    void controlCharacterInAnAttributeIsAnError() {
        RowType type = RowType.of(Field.required("@id", Scalar.TEXT));
        assertThatThrownBy(() -> Flow.of(type, List.of(Row.of(type, "\0"))).write(folder.resolve("a.xml")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("control character");
        assertThat(folder).isEmptyDirectory();
    }
}
