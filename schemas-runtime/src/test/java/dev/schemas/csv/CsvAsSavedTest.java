package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.Report;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvAsSavedTest extends CsvFixture {
    private static final Field[] CITY = {Field.required("id", Scalar.INT32), text("home_town")};
    private static final List<List<Object>> CITIES = List.of(row(1, "Troms\u00F8"), row(2, "Bergen"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;home_town\r\n1;Troms\u00F8\r\n2;Bergen\r\n",
                "id|home_town\r1|Troms\u00F8\r2|Bergen",
                "Home Town\t ID \nTroms\u00F8\t1\nBergen\t2\n",
                "\"id\", \"home_town\"\n1, Troms\u00F8\n2, \"Bergen\"\n",
                "sep=:\nid:home_town\n1:Troms\u00F8\n2:Bergen\n",
                "\"Cities, by id\n5\" list;;\n\nid,home_town\n1,Troms\u00F8\n2,Bergen\n",
                "id\n,,\nid,home_town,\n1,Troms\u00F8,\n,,\n  \n\n2,Bergen,\n\n\n",
                "\"a\nb\",id,home_town\nx,1,Troms\u00F8\ny,\"2\",\"Bergen\"\n"
            })
    void delimitersTitlesAndEmptyRowsNeedNoOption(String content) throws IOException {
        assertThat(read(file(content), CITY)).isEqualTo(CITIES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkNamesTheEncoding(String charset) throws IOException {
        byte[] bytes = "\uFEFFid\thome_town\r\n1\tTroms\u00F8\r\n2\tBergen\r\n".getBytes(Charset.forName(charset));
        assertThat(read(file("in.csv", bytes), CITY)).isEqualTo(CITIES);
    }

    @Test
    void utf16WithoutAMarkIsNotGuessed() throws IOException {
        Csv csv = file("in.csv", "id,home_town\n1,a\n".getBytes(StandardCharsets.UTF_16LE));
        assertThatThrownBy(() -> read(csv, CITY)).hasMessageContainingAll("in.csv:1: ", "charset");
        assertThat(read(csv.charset("UTF-16LE"), CITY)).containsExactly(row(1, "a"));
    }

    @Test
    void optionsDescribeOtherDialects() throws IOException {
        assertThat(read(
                        file("1\u0001Troms\u00F8\n2\u0001Bergen\n")
                                .delimiter('\u0001')
                                .noHeader(),
                        CITY))
                .isEqualTo(CITIES);
        assertThat(read(file("x\nTroms\u00F8;1\nBergen;2\n").skipLines(1).columns("home_town", "id"), CITY))
                .isEqualTo(CITIES);
        assertThat(read(
                        file("id, home_town\n1, \"Troms\u00F8\" \n2,  Bergen \n")
                                .trim(),
                        CITY))
                .isEqualTo(CITIES);
        assertThat(read(
                        file("id\u00A7home_town\n1\u00A7'a\u00A7''b'\n")
                                .delimiter('\u00A7')
                                .quote('\''),
                        CITY))
                .containsExactly(row(1, "a\u00A7'b"));
        assertThat(read(file("id,home_town\n1,\"a\\\"b\\\\\"\n2,c\\,d\\e\n").escape('\\'), CITY))
                .containsExactly(row(1, "a\"b\\"), row(2, "c,d\\e"));
        assertThat(read(
                        file("#id,home_town\nid,home_town\n# \"odd, quote\n1,#a\n")
                                .comment('#'),
                        CITY))
                .containsExactly(row(1, "#a"));
        Csv dump = file("1\t\"a\\tb\n2\t\\N\n3\t\n")
                .noHeader()
                .noQuotes()
                .escape('\\')
                .nullValues("\\N");
        assertThat(read(dump, CITY)).containsExactly(row(1, "\"a\tb"), row(2, null), row(3, ""));
    }

    @Test
    void skippedLinesAreCountedInTheReport() throws IOException {
        Csv csv = file("Title\n\nid,home_town\n1,Troms\u00F8\n,\n2,Bergen\n\"Source:\nan office\n\n\n")
                .skipLastLines(2);
        for (int size : new int[] {1, 9, 4096}) {
            assertThat(read(inBlocksOf(size, csv), CITY)).isEqualTo(CITIES);
            Report report = Flow.read(inBlocksOf(size, csv), RowType.of(CITY)).write(output());
            assertThat(report.skippedLines()).isEqualTo(5);
        }
    }

    @Test
    void spacesBelongToTextUnlessTheHeaderAndFirstRowAreSpacedOut() throws IOException {
        assertThat(read(file("id,home_town\n1, a\n"), CITY)).containsExactly(row(1, " a"));
        assertThat(read(file("id, home_town\n1,a\n2, b\n"), CITY)).containsExactly(row(1, "a"), row(2, " b"));
    }

    @Test
    void emptyRowsAreKeptOnRequest() throws IOException {
        assertThat(read(file("a,b\n\n,\n1,x\n").keepEmptyRows(), number("a"), text("b")))
                .containsExactly(row(null, null), row(null, null), row(1, "x"));
    }

    @Test
    void aHeaderWithoutARequiredFieldIsShownWithTheMissingName() throws IOException {
        assertThatThrownBy(() -> read(file("Title\nkey;home_town\n1;a\n"), CITY))
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("in.csv:2", "\"id\"", "key, home_town");
        assertThatThrownBy(() -> read(file("1,Oslo\n"), CITY))
                .hasMessageContainingAll("\"1,Oslo\"", "id, home_town", "noHeader()");
    }

    @Test
    void anAbsentFieldBesideAnUnknownColumnMayBeARename() throws IOException {
        Csv csv = file("id,town\n1,Oslo\n");
        assertThatThrownBy(() -> read(csv, CITY))
                .hasMessageContainingAll("\"home_town\"", "@Column(\"town\")", "allowMissing");
        assertThat(read(csv.allowMissing("home_town"), CITY)).containsExactly(row(1, null));
        assertThat(read(csv.allowMissing(Exprs.col("home_town")), CITY)).containsExactly(row(1, null));
        assertThat(read(file("id\n1\n"), CITY)).containsExactly(row(1, null));
    }

    @Test
    void theFirstUnambiguousValueSettlesAColumnHoweverLateItComes() throws IOException {
        Csv csv = file("n;d\n" + "1.234;03/04/2024\n".repeat(40_000) + "2,5;04/13/2024\n");
        assertThat(read(csv, real("n"), date("d")))
                .startsWith(row(1234.0, LocalDate.of(2024, 3, 4)))
                .endsWith(row(1234.0, LocalDate.of(2024, 3, 4)), row(2.5, LocalDate.of(2024, 4, 13)));
    }

    @Test
    void eachFileAndColumnHasItsOwnSpelling() throws IOException {
        file("1.csv", "a;b\n1,5;1.5\n1.000;1.000\n".getBytes(UTF_8));
        file("2.csv", "a,b\n1.000,\"1,000.5\"\n".getBytes(UTF_8));
        assertThat(read(Csv.file(folder), real("a"), real("b")))
                .containsExactly(row(1.5, 1.5), row(1000.0, 1.0), row(1.0, 1000.5));
    }

    @Test
    void aColumnWithoutEvidenceNamesBothReadingsUnlessTheValueIsSecret() throws IOException {
        Csv csv = file("n,d\n\"1,234\",03/04/2024\n");
        assertThatThrownBy(() -> read(csv, real("n"))).hasMessageContainingAll(":2: ", "1234 or 1.234", "@Format");
        assertThatThrownBy(() -> read(csv, date("d"))).hasMessageContainingAll("2024-04-03 or 2024-03-04", "@Format");
        assertThatThrownBy(() -> read(csv, real("n").with(new Trait.Sensitive())))
                .hasMessageNotContaining("1234 or")
                .hasMessageContaining("***");
        assertThatThrownBy(() -> read(csv, date("d").with(new Trait.Sensitive())))
                .hasMessageNotContaining("2024-")
                .hasMessageContaining("***");
        assertThat(read(csv.decimalComma().dayFirst(), real("n"), date("d")))
                .containsExactly(row(1.234, LocalDate.of(2024, 4, 3)));
        assertThat(read(csv, number("n"))).containsExactly(row(1234));
        assertThatThrownBy(() -> read(file("n;m\n1.234;x\n"), real("n"))).hasMessageContaining("1.234 or 1234");
    }

    @Test
    void aContradictionIsABadRowAndNeverASwitch() throws IOException {
        Csv csv = file("n;d\n1,5;25.12.2024\n" + "2;2024-01-01\n".repeat(40_000) + "1.5;12.25.2024\n");
        assertThatThrownBy(() -> read(csv, real("n"))).hasMessageContainingAll(":40003: ", "decimal comma");
        assertThatThrownBy(() -> read(csv, date("d"))).hasMessageContainingAll(":40003: ", "day first");
    }

    @Test
    void listsInsideACellNeedTheirSeparator() throws IOException {
        Csv csv = file("id,tags,sizes\n1,a|b c,1| 2\n2,\"\",\n3,,3\n");
        Field tags = Field.optional("tags", new ListType(Scalar.TEXT, false));
        Field sizes = Field.optional("sizes", new ListType(Scalar.INT32, false));
        assertThat(read(csv.listSeparator('|'), tags, sizes))
                .containsExactly(row(List.of("a", "b c"), List.of(1, 2)), row(List.of(), null), row(null, List.of(3)));
        assertThatThrownBy(() -> read(csv, tags))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("listSeparator");
        assertThatThrownBy(() -> read(file("sizes\n1||2\n").listSeparator('|'), sizes))
                .hasMessageContainingAll(":2: ", "no value");
    }
}
