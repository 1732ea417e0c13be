package dev.schemas.excel;

import static dev.schemas.excel.Workbooks.fill;
import static dev.schemas.excel.Workbooks.row;
import static dev.schemas.excel.Workbooks.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.util.AreaReference;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest {
    private static final RowType STOCK =
            RowType.of(Field.required("item_name", Scalar.TEXT), Field.required("count", Scalar.INT64));
    private static final List<List<Object>> ROWS = List.of(List.of("nut", 1L), List.of("bolt", 2L));

    @TempDir
    Path folder;

    private static XSSFTable mark(XSSFSheet sheet, String cells) {
        return sheet.createTable(new AreaReference(cells, SpreadsheetVersion.EXCEL2007));
    }

    @Test
    void titlesEmptyRowsAndNotesAreSkippedAndCounted() {
        Path file = Workbooks.of(
                folder,
                row("Stock"),
                row(),
                row(null, " Item Name ", "COUNT"),
                row(null, "nut", 1),
                row(null, " ", ""),
                row(null, "bolt", 2),
                row(),
                row("Source: the shelf"));
        Report report = Flow.read(file, STOCK).write(folder.resolve("out.csv"));
        assertThat(folder.resolve("out.csv")).hasContent("item_name,count\nnut,1\nbolt,2\n");
        assertThat(report.skippedLines()).isEqualTo(5);
    }

    @Test
    void withoutASchemaATitleIsNotDroppedOnAGuess() {
        Path file = Workbooks.of(
                folder, row("Stock"), row(), row(null, "item", "count"), row(null, "nut", 1), row(null, "bolt", 2));
        assertThatThrownBy(() -> Flow.read(file).count())
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("looks like a title", "range(\"B3\")");
        assertThat(values(Flow.read(Excel.file(file).range("B3")))).isEqualTo(ROWS);
    }

    @Test
    void lastRowThatCouldBeDataOrANoteMustBeDecided() {
        Excel source = Excel.file(
                Workbooks.of(folder, row("item", "count"), row("nut", 1), row("bolt", 2), row(), row("washer")));
        assertThatThrownBy(() -> Flow.read(source).count()).hasMessageContainingAll("row 5", "skipLastRows(1)");
        assertThat(values(Flow.read(source.skipLastRows(1)))).isEqualTo(ROWS);
        assertThat(Flow.read(source.skipLastRows(0)).count()).isEqualTo(3);
        assertThat(Flow.read(source.range("A1:B5").keepEmptyRows()).count()).isEqualTo(4);
    }

    @Test
    void incompleteRowIsNoNoteIfDataFollowsItOrNothingSetsItApart() {
        assertThatThrownBy(() -> Flow.read(
                                Workbooks.of(
                                        folder,
                                        row("item name", "count"),
                                        row("nut", 1),
                                        row(),
                                        row("washer"),
                                        row("bolt", 2)),
                                STOCK)
                        .count())
                .hasMessageContainingAll("row 4", "has no value");
        assertThatThrownBy(() -> Flow.read(
                                Workbooks.of(folder, row("item name", "count"), row("nut", 1), row("washer")), STOCK)
                        .count())
                .hasMessageContainingAll("row 3", "skipLastRows(n)");
    }

    @Test
    void markedTableEndsBeforeItsTotalsAndBeforeTheNextTable() {
        Path totals = Workbooks.with(
                folder,
                book -> mark(
                                fill(
                                        book.createSheet(),
                                        row("Stock"),
                                        row("item name", "count"),
                                        row("nut", 1),
                                        row("bolt", 2),
                                        row("Total", 3)),
                                "A2:B5")
                        .getCTTable()
                        .setTotalsRowCount(1));
        assertThat(values(Flow.read(totals, STOCK))).isEqualTo(ROWS);
        assertThat(values(Flow.read(totals))).isEqualTo(ROWS);
        Path two = Workbooks.with(folder, book -> {
            XSSFSheet sheet = fill(
                    book.createSheet(),
                    row("item name", "count"),
                    row("nut", 1),
                    row("bolt", 2),
                    row("Shelves"),
                    row("shelf", "metres"),
                    row("top", 3));
            mark(sheet, "A1:B3");
            mark(sheet, "A5:B6");
        });
        assertThat(values(Flow.read(two, STOCK))).isEqualTo(ROWS);
    }

    @Test
    void rowsThatAProgramAddedBelowAMarkedTableAreRead() {
        Path file = Workbooks.with(
                folder,
                book -> mark(
                        fill(book.createSheet(), row("item name", "count"), row("nut", 1), row("bolt", 2)), "A1:B2"));
        assertThat(values(Flow.read(file, STOCK))).isEqualTo(ROWS);
    }

    @Test
    void sheetIsFoundByItsHeaderOrItsName() {
        Path file = Workbooks.with(folder, book -> {
            fill(book.createSheet("Old"), row("item name", "count"), row("old", 9));
            fill(book.createSheet("Cover"), row("Stock report"));
            fill(book.createSheet("May"), row("item name", "count"), row("nut", 1), row("bolt", 2));
            book.setActiveSheet(1);
            book.setSheetHidden(0, true);
        });
        assertThat(values(Flow.read(file, STOCK))).isEqualTo(ROWS);
        assertThat(values(Flow.read(Excel.file(file).sheet("old"), STOCK))).containsExactly(List.of("old", 9L));
        assertThatThrownBy(() -> Flow.read(Excel.file(file).sheet("Mai"), STOCK).count())
                .hasMessageContainingAll("did you mean \"May\"", "Old, Cover, May");
        assertThatThrownBy(
                        () -> Flow.read(Excel.file(file).sheet("Cover"), STOCK).count())
                .hasMessageContainingAll("no row near the top", "Stock report");
    }

    @Test
    void summaryInFrontIsNotTakenForATableWhoseColumnsItShares() {
        RowType type = RowType.of(STOCK.field(0), Field.optional("count", Scalar.INT64));
        Path file = Workbooks.with(folder, book -> {
            fill(book.createSheet("Ordered"), row("item name"), row("washer"));
            fill(book.createSheet("May"), row("item name", "count"), row("nut", 1), row("bolt", 2));
        });
        assertThatThrownBy(() -> Flow.read(file, type).count())
                .hasMessageContainingAll("1 of the 2 columns", "sheet(\"May\")");
        assertThat(Flow.read(Excel.file(file).sheet("Ordered"), type).count()).isEqualTo(1);
    }

    @Test
    void oneOfSeveralSheetsThatFitAlikeIsNotTakenForAll() {
        Path file = Workbooks.with(folder, book -> {
            fill(book.createSheet("May"), row("item name", "count"), row("nut", 1));
            fill(book.createSheet("June"), row("item name", "count"), row("bolt", 2));
        });
        assertThatThrownBy(() -> Flow.read(file, STOCK).count())
                .hasMessageContainingAll("as many", "sheet(\"May\")", "sheet(\"June\")");
        assertThat(values(Flow.read(Excel.file(file).sheet("June"), STOCK))).containsExactly(List.of("bolt", 2L));
    }

    @Test
    void missingFieldBesideAnUnknownColumnMayBeARename() {
        RowType type = RowType.of(STOCK.field(0), Field.optional("amount", Scalar.INT64));
        Excel source = Excel.file(Workbooks.of(folder, row("item name", "count"), row("nut", 1)));
        assertThatThrownBy(() -> Flow.read(source, type).count())
                .hasMessageContainingAll(
                        "row 1", "@Column(\"count\")", "Excel.file(location).allowMissing(\"amount\")");
        assertThat(Flow.read(source.allowMissing("amount"), type).count()).isEqualTo(1);
    }

    @Test
    void sheetWithoutAHeaderMustSaySo() {
        Excel source = Excel.file(Workbooks.of(folder, row("nut", 1), row("bolt", 2)));
        assertThatThrownBy(() -> Flow.read(source).count()).hasMessageContaining("looks like data");
        assertThat(values(Flow.read(source.noHeader()))).isEqualTo(ROWS);
        assertThat(values(Flow.read(source.noHeader(), STOCK))).isEqualTo(ROWS);
        assertThat(Flow.read(source.columns("a", "b")).rowType().columns()).containsExactly("a", "b");
    }

    @Test
    void columnWithValuesButNoNameIsKeptAndOneWithNeitherIsNot() {
        Flow<Row> flow = Flow.read(Workbooks.of(
                folder, row(null, "item", "count"), row(null, "nut", 1), row(null, "bolt", 2, null, "check")));
        assertThat(flow.rowType().columns()).containsExactly("item", "count", "column_5");
        assertThat(values(flow).get(1)).containsExactly("bolt", 2L, "check");
    }

    @Test
    void valueAfterTheSampleThatContradictsItSaysHowToScanAll() throws IOException {
        for (String last : List.of("<c><v>2.5</v></c>", "<c><v>2</v></c><c><v>3</v></c>")) {
            Excel source = Excel.file(Workbooks.column(
                    folder,
                    Stream.concat(Collections.nCopies(20_000, "<c><v>1</v></c>").stream(), Stream.of(last))
                            .toArray(String[]::new)));
            assertThatThrownBy(() -> Flow.read(source).count())
                    .hasMessageContainingAll("row 20002", "inferFromAllRows()");
            assertThat(Flow.read(source.inferFromAllRows()).count()).isEqualTo(20_001);
        }
    }

    @Test
    void duplicateNameAndWrongRangeAreRefused() {
        assertThatThrownBy(() -> Flow.read(Workbooks.of(folder, row("a", "a"))).count())
                .hasMessageContaining("duplicate header");
        for (String range : List.of("", "C1:A1", "A0", "Data!A1:B2", "A1:XFE1")) {
            assertThatThrownBy(() -> Excel.file("a.xlsx").range(range)).isInstanceOf(ValidationException.class);
        }
    }

    @Test
    void nameHoldsNoPassword() {
        Excel source = Excel.file("ftp://ann:swordfish@127.0.0.1/a.xlsx");
        assertThat(source.name() + source).contains("a.xlsx").doesNotContain("swordfish");
    }

    @Test
    void lockFileOfAnOpenWorkbookIsPassedOver() throws IOException {
        Workbooks.of(folder, row("item", "count"), row("nut", 1), row("bolt", 2));
        Files.writeString(folder.resolve("~$book.xlsx"), "someone");
        assertThat(values(Flow.read(folder + "/*.xlsx"))).isEqualTo(ROWS);
    }
}
