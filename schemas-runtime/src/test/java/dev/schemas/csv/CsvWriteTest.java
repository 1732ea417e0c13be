package dev.schemas.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class CsvWriteTest extends CsvFixture {
    private void assertWritten(Csv csv, RowType type, List<List<Object>> rows, String expected) throws IOException {
        flowOf(type, rows).write(csv);
        assertThat(written()).isEqualTo(expected);
        assertThat(rows(Flow.read(csv, type))).isEqualTo(rows);
    }

    @Test
    void nullsKeepTheirPlacesAndNeverMakeAnEmptyRow() throws IOException {
        assertWritten(
                output(),
                RowType.of(number("a"), number("b"), text("c")),
                List.of(row(null, 5, "x"), row(null, null, null), row(4, null, "y")),
                "a,b,c\n,5,x\n\"\",,\n4,,y\n");
        assertWritten(
                output(),
                RowType.of(text("a"), text("b")),
                List.of(row(null, null), row("\\N", "\\N"), row(" ", null)),
                "a,b\n\\N,\\N\n\"\\N\",\"\\N\"\n\" \",\n");
    }

    @Test
    void aValueThatLooksLikeTheNullTextIsQuoted() throws IOException {
        assertWritten(
                output().nullValues("NA", "-1"),
                RowType.of(text("s"), number("n")),
                List.of(row("NA", -1), row(null, null)),
                "s,n\n\"NA\",\"-1\"\nNA,NA\n");
    }

    @Test
    void patternsAndDecimalMarksReadBack() throws IOException {
        RowType type = RowType.of(real("x"), date("d").with(new Trait.Format("d MMM, yyyy")));
        List<List<Object>> rows = List.of(row(1.234, LocalDate.of(2024, 5, 1)));
        assertWritten(output(), type, rows, "x,d\n1.234,\"1 May, 2024\"\n");
        assertWritten(output().delimiter(';'), type, rows, "x;d\n1.2340;1 May, 2024\n");
        assertWritten(output().delimiter(';').decimalComma().crlf().noHeader(), type, rows, "1,234;1 May, 2024\r\n");
    }

    @Test
    void everyTypeReadsBackTheSame() throws IOException {
        RowType type = RowType.of(
                Field.optional("uri", Scalar.URI),
                Field.optional("size", new EnumType("Size", List.of("NA", "BIG"))),
                Field.optional("at", TimeType.INSTANT),
                Field.optional("sum", new DecimalType(30, 2)),
                Field.optional("flag", Scalar.BOOLEAN),
                Field.optional("letter", Scalar.CHAR),
                Field.optional("days", new ListType(Scalar.INT32, true)));
        assertWritten(
                output().listSeparator(','),
                type,
                List.of(row(URI.create("NA"), "NA", Instant.EPOCH, new BigDecimal("-0.50"), true, ' ', row(1, null))),
                "uri,size,at,sum,flag,letter,days\n\"NA\",NA,1970-01-01T00:00:00Z,-0.50,true,\" \",\"1,\"\n");
    }

    @Test
    void forASpreadsheetNoTextBecomesAFormula() throws IOException {
        flowOf(
                        RowType.of(text("=name"), number("n")),
                        List.of(row("=1+1", -1), row(" @x", 2), row("\t-", 3), row("a;=b", 4)))
                .write(output().spreadsheet());
        assertThat(written())
                .isEqualTo("\uFEFF\"'=name\",\"n\"\r\n\"'=1+1\",-1\r\n\"' @x\",2\r\n\"'\t-\",3\r\n\"a;=b\",4\r\n");
    }

    @Test
    void whatCannotBeSpeltFailsAndLeavesTheOldFile() throws IOException {
        Files.writeString(folder.resolve("out.csv"), "old");
        RowType text = RowType.of(text("s"));
        assertThatThrownBy(() -> flowOf(text, List.of(row("a,b"))).write(output().noQuotes()))
                .hasMessageContainingAll("\"a,b\"", "noQuotes()");
        assertThatThrownBy(() -> flowOf(text, List.of(row("\u0416"))).write(output().charset("ISO-8859-1")))
                .hasMessageContainingAll("row 1", "ISO-8859-1");
        RowType lists = RowType.of(Field.required("tags", new ListType(Scalar.TEXT, false)));
        assertThatThrownBy(() -> flowOf(lists, List.of(row(List.of("a|b")))).write(output().listSeparator('|')))
                .hasMessageContaining("listSeparator");
        assertThatThrownBy(() -> output().check(RowType.of(Field.required("inner", text))))
                .isInstanceOf(ValidationException.class);
        assertThat(written()).isEqualTo("old");
    }

    @Test
    void anotherCharsetIsWrittenWithOneMarkAtMost() throws IOException {
        flowOf(RowType.of(text("s")), Collections.nCopies(9000, row("\u00F8"))).write(output().charset("UTF-16"));
        assertThat(Files.readAllBytes(folder.resolve("out.csv")))
                .isEqualTo(("s\n" + "\u00F8\n".repeat(9000)).getBytes(StandardCharsets.UTF_16));
    }
}
