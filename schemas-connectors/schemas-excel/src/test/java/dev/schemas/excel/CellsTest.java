package dev.schemas.excel;

import static dev.schemas.excel.Workbooks.read;
import static dev.schemas.excel.Workbooks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RejectFile;
import dev.schemas.error.DataException;
import dev.schemas.excel.Workbooks.Shown;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CellsTest {
    @TempDir
    Path folder;

    private Path column(Object... cells) {
        return Workbooks.of(
                folder,
                Stream.concat(Stream.of("a"), Stream.of(cells))
                        .map(cell -> row(cell))
                        .toArray(Object[][]::new));
    }

    @Test
    void numbersInATextColumnAreText() {
        Path file =
                column("B-2", 17, "C-9", 2.5, true, new Shown(501, "00000"), 1e-7, new Shown(12_345_678, "000000000"));
        assertThat(read(file, Scalar.TEXT))
                .containsExactly("B-2", "17", "C-9", "2.5", "TRUE", "00501", "0.0000001", "012345678");
        assertThat(Flow.read(file).rowType().field(0).type()).isEqualTo(Scalar.TEXT);
    }

    @Test
    void zeroDoesNotEndTheTable() {
        assertThat(read(column(8, 0, 5), Scalar.INT32)).containsExactly(8, 0, 5);
    }

    @Test
    void displayFormatDoesNotRoundTheValue() throws IOException {
        for (Path file : List.of(
                column(new Shown(0.98765, "0.0")), Workbooks.column(folder, "<c><v>0.98765000000000003</v></c>"))) {
            assertThat(read(file, Scalar.FLOAT64)).containsExactly(0.98765);
            assertThat(read(file, new DecimalType(6, 5))).containsExactly(new BigDecimal("0.98765"));
            assertThat(read(file, new DecimalType(38, 18))).containsExactly(new BigDecimal("0.987650000000000000"));
            assertThat(read(file, Scalar.TEXT)).containsExactly("0.98765");
            assertThatThrownBy(() -> read(file, new DecimalType(6, 1))).hasMessageContainingAll("row 2", "0.98765");
        }
    }

    @Test
    void residueOfAFormulaIsNoDecimalPlaceButStaysInADouble() {
        Path file = column(0.1 + 0.2);
        assertThat(read(file, new DecimalType(6, 2))).containsExactly(new BigDecimal("0.30"));
        assertThat(read(file, Scalar.FLOAT64)).containsExactly(0.1 + 0.2);
    }

    @Test
    void idThatASpreadsheetHasCutIsRefusedAndOneThatIsWholeIsRead() throws IOException {
        for (String cut : List.of("4111111111111110", "1.2345678901234501E+18")) {
            Path file = Workbooks.column(folder, "<c><v>" + cut + "</v></c>");
            for (Type type : List.of(Scalar.INT64, Scalar.TEXT, new DecimalType(30, 0))) {
                assertThatThrownBy(() -> read(file, type))
                        .isInstanceOf(DataException.class)
                        .hasMessageContaining("more than 15 digits");
            }
            assertThat(Workbooks.values(Flow.read(file))).containsExactly(List.of(Double.valueOf(cut)));
        }
        Path whole = Workbooks.column(
                folder, "<c><v>9007199254740993</v></c>", "<c><v>-999999999999999</v></c>", "<c><v>1E3</v></c>");
        assertThat(read(whole, Scalar.INT64)).containsExactly(9007199254740993L, -999999999999999L, 1000L);
    }

    @Test
    void daysCountFrom1900AndItsFalseLeapDayIsRefused() {
        assertThat(read(
                        column(
                                new Shown(1, "m/d/yy"),
                                new Shown(59, "d-mmm"),
                                new Shown(61, "[$-407]d\\. mmmm yyyy;@"),
                                new Shown(45413, "dd.mm.yyyy hh:mm")),
                        Scalar.DATE))
                .containsExactly(
                        LocalDate.of(1900, 1, 1),
                        LocalDate.of(1900, 2, 28),
                        LocalDate.of(1900, 3, 1),
                        LocalDate.of(2024, 5, 1));
        for (double serial : new double[] {60, 0, -3, 3e6}) {
            assertThatThrownBy(() -> read(column(new Shown(serial, "m/d/yy")), Scalar.DATE))
                    .hasMessageContaining("is no day");
        }
    }

    @Test
    void daysCountFrom1904WhereTheWorkbookSaysSo() {
        Path file = Workbooks.with(folder, book -> {
            book.getCTWorkbook().getWorkbookPr().setDate1904(true);
            Workbooks.fill(book.createSheet(), row("a"), row(new Shown(0, "m/d/yy")), row(new Shown(43951, "m/d/yy")));
        });
        assertThat(read(file, Scalar.DATE)).containsExactly(LocalDate.of(1904, 1, 1), LocalDate.of(2024, 5, 1));
    }

    @Test
    void formatTellsWhatANumberMeans() {
        Path file = Workbooks.of(
                folder,
                row("day", "clock", "time", "length", "money", "unit", "tiny"),
                row(
                        new Shown(45413, "mmm-yy"),
                        new Shown(45413 + 1 / 3.0, "m/d/yy h:mm"),
                        new Shown(0.75, "h:mm AM/PM"),
                        new Shown(1.5, "[h]:mm:ss"),
                        new Shown(2.5, "[Red]#,##0.00\\ [$USD]"),
                        new Shown(3, "0 \"days\""),
                        new Shown(0.5, "0.00E+00")));
        assertThat(Workbooks.values(Flow.read(file)))
                .containsExactly(List.of(
                        LocalDate.of(2024, 5, 1),
                        LocalDateTime.of(2024, 5, 1, 8, 0),
                        LocalTime.of(18, 0),
                        Duration.ofHours(36),
                        2.5,
                        3L,
                        0.5));
        assertThat(read(column(new Shown(45413, "mmm-yy")), Scalar.YEAR_MONTH)).containsExactly(YearMonth.of(2024, 5));
        assertThat(read(column(new Shown(0.25, "h:mm")), Scalar.DURATION)).containsExactly(Duration.ofHours(6));
    }

    @Test
    void datesAndNumbersAreNotTakenForEachOther() {
        assertThatThrownBy(() -> read(column(45413), Scalar.DATE))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("45413", "format the cell as a date");
        assertThatThrownBy(() -> read(column(new Shown(45413, "d-mmm")), Scalar.INT32))
                .hasMessageContaining("2024-05-01");
        assertThatThrownBy(() -> read(column(new Shown(45413.5, "m/d/yy")), Scalar.DATE))
                .hasMessageContaining("time of day");
    }

    @Test
    void clockTimeIsAnInstantOnlyInAZoneThatTellsWhich() {
        Excel summer = Excel.file(column(new Shown(45413.5, "m/d/yy h:mm")));
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        assertThatThrownBy(() -> read(summer, TimeType.INSTANT)).hasMessageContaining("zone(id)");
        assertThat(read(summer.zone(berlin), TimeType.INSTANT)).containsExactly(Instant.parse("2024-05-01T10:00:00Z"));
        Excel repeated =
                Excel.file(column(new Shown(45592 + 2.5 / 24, "m/d/yy h:mm"))).zone(berlin);
        assertThatThrownBy(() -> read(repeated, TimeType.INSTANT)).hasMessageContaining("happened twice");
    }

    @Test
    void textCellsFollowTheirColumnsSpellingAndOtherCellsDoNot() {
        assertThat(read(column("1.234", 1.234, " 1.234,5 ", "n/a"), Scalar.FLOAT64))
                .containsExactly(1234.0, 1.234, 1234.5, null);
        assertThat(read(column("03/04/2024", new Shown(45413, "m/d/yy"), "25/04/2024"), Scalar.DATE))
                .containsExactly(LocalDate.of(2024, 4, 3), LocalDate.of(2024, 5, 1), LocalDate.of(2024, 4, 25));
        Excel ambiguous = Excel.file(column("03/04/2024"));
        assertThatThrownBy(() -> read(ambiguous, Scalar.DATE)).hasMessageContaining("@Format");
        assertThat(read(ambiguous.monthFirst(), Scalar.DATE)).containsExactly(LocalDate.of(2024, 3, 4));
    }

    @Test
    void patternAppliesToTextAndNumbersButNotToDateCells() {
        RowType type = RowType.of(Field.required("a", Scalar.DATE).with(new Trait.Format("yyyyMMdd")));
        assertThat(Workbooks.values(Flow.read(column("20240501", 20240501, new Shown(45413, "m/d/yy")), type)))
                .hasSize(3)
                .containsOnly(List.of(LocalDate.of(2024, 5, 1)));
    }

    @Test
    void formulaGivesItsSavedResult() throws IOException {
        Path file = Workbooks.column(
                folder,
                "<c><f>1+1</f><v>2</v></c>",
                "<c t='str'><f>\"\"</f><v></v></c><c><v>1</v></c>",
                "<c t='str'><f>A1</f><v>#N/A</v></c>",
                "<c t='b'><f>1=1</f><v>1</v></c>");
        assertThat(read(file, Scalar.TEXT)).containsExactly("2", null, "#N/A", "TRUE");
    }

    @Test
    void formulaThatWasNeverCalculatedIsNotNull() throws IOException {
        for (String cell : List.of("<c><f>1+1</f></c>", "<c><f>1+1</f><v></v></c>")) {
            Path file = Workbooks.column(folder, cell);
            assertThatThrownBy(() -> read(file, Scalar.INT32)).hasMessageContainingAll("row 2", "never calculated");
        }
    }

    @Test
    void errorCellIsABadRowUnlessItStandsForNull() throws IOException {
        Excel source = Excel.file(Workbooks.column(folder, "<c><v>1</v></c>", "<c t='e'><f>NA()</f><v>#N/A</v></c>"));
        assertThatThrownBy(() -> read(source, Scalar.TEXT))
                .hasMessageContaining(
                        "raw.xlsx, sheet \"Data\", row 3: column \"a\": \"#N/A\" is an error in the cell");
        assertThat(Workbooks.values(Flow.read(source.nullValues("#N/A"))))
                .containsExactly(List.of(1L), Collections.singletonList(null));
    }

    @Test
    void rarerFormsOfCellsAreRead() throws IOException {
        Path file = Workbooks.column(
                folder,
                "<c t='d'><v>2024-05-01T10:00:00</v></c>",
                "<c t='inlineStr'><is>\n<r><rPr><b/></rPr><t>東</t></r>\n<r><t>京</t></r><rPh><t>トウキョウ</t></rPh></is></c>",
                "<c t='inlineStr'><is><t>a_x000D_b_x005F_x0041_</t></is></c>",
                "<x:c xmlns:x='urn:x' t='inlineStr'><x:is><x:t>" + "é😀".repeat(20_000) + "</x:t></x:is></x:c>");
        assertThat(read(file, Scalar.TEXT))
                .containsExactly("2024-05-01T10:00:00", "東京", "a\rb_x0041_", "é😀".repeat(20_000));
    }

    @Test
    void rejectsKeepEveryCellAndAreReadAgainOnceMended() throws IOException {
        RowType type = RowType.of(
                Field.required("n", Scalar.INT32),
                Field.required("day", Scalar.DATE),
                Field.required("due", Scalar.DATE));
        Path file = Workbooks.of(
                folder,
                row("n", "day", "due"),
                row(1, "2024-05-01", "25/04/2024"),
                row("many", new Shown(45413, "m/d/yy"), "03/04/2024"));
        Path rejects = folder.resolve("rejects.jsonl");
        assertThat(Job.create().rejects(rejects.toString()).toList(Flow.read(file, type)))
                .hasSize(1);
        Files.writeString(rejects, Files.readString(rejects).replace("many", "7"));
        assertThat(Workbooks.values(Flow.read(RejectFile.of(rejects), type)))
                .containsExactly(List.of(7, LocalDate.of(2024, 5, 1), LocalDate.of(2024, 4, 3)));
    }
}
