package dev.schemas.excel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.annotation.Schema;
import dev.schemas.type.Scalar;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Real workbooks, compared cell by cell with what Apache POI reads. */
class CorpusTest {
    @Schema
    record Death(
            String name, String profession, int age, boolean hasKids, LocalDate dateOfBirth, LocalDate dateOfDeath) {}

    private static Path corpus(String name) {
        Path file = Path.of(System.getProperty("corpus", ""), "real", "xlsx", name);
        Workbooks.require(Files.exists(file), "the corpus has " + name);
        return file;
    }

    private static void assertSameCells(Path file, String sheet, int headerRow, int rows) throws IOException {
        Flow<Row> flow = Flow.read(Excel.file(file).sheet(sheet));
        List<List<Object>> ours = Workbooks.values(flow);
        assertThat(ours).hasSize(rows);
        try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)))) {
            var theirs = book.getSheet(sheet);
            List<String> header = new ArrayList<>();
            theirs.getRow(headerRow - 1)
                    .forEach(cell -> header.add(cell.toString().strip()));
            header.removeIf(String::isEmpty);
            assertThat(flow.rowType().columns()).isEqualTo(header);
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < header.size(); column++) {
                    Object value = ours.get(row).get(column);
                    assertThat(comparable(value))
                            .as("%s, row %d, %s", sheet, headerRow + row + 1, header.get(column))
                            .isEqualTo(valueOf(
                                    theirs.getRow(headerRow + row).getCell(column),
                                    flow.rowType().field(column).type() == Scalar.TEXT));
                }
            }
        }
    }

    private static @Nullable Object comparable(@Nullable Object value) {
        return value instanceof Number number
                ? (Object) number.doubleValue()
                : value instanceof LocalDate day ? day.atStartOfDay() : value;
    }

    private static @Nullable Object valueOf(@Nullable Cell cell, boolean asText) {
        if (cell == null) {
            return null;
        }
        return switch (cell.getCellType() == CellType.FORMULA
                ? cell.getCachedFormulaResultType()
                : cell.getCellType()) {
            case STRING -> !asText && cell.getStringCellValue().equals("NA") ? null : cell.getStringCellValue();
            case BOOLEAN -> cell.getBooleanCellValue();
            case NUMERIC ->
                DateUtil.isCellDateFormatted(cell)
                        ? cell.getLocalDateTimeCellValue()
                        : asText
                                ? BigDecimal.valueOf(cell.getNumericCellValue())
                                        .stripTrailingZeros()
                                        .toPlainString()
                                : (Object) cell.getNumericCellValue();
            default -> null;
        };
    }

    @Test
    void tableBetweenNotesIsReadWithAndWithoutASchema() throws IOException {
        Path file = corpus("deaths-notes-around-table.xlsx");
        assertSameCells(file, "arts", 5, 10);
        assertSameCells(file, "other", 5, 10);
        assertThatThrownBy(() -> Flow.read(file, DeathSchema.DEATH).toList()).hasMessageContainingAll("arts", "other");
        List<Death> deaths =
                Flow.read(Excel.file(file).sheet("arts"), DeathSchema.DEATH).toList();
        assertThat(deaths)
                .hasSize(10)
                .startsWith(new Death(
                        "David Bowie", "musician", 69, true, LocalDate.of(1947, 1, 8), LocalDate.of(2016, 1, 10)));
        assertThat(Flow.read(Excel.file(file).sheet("arts").range("A5:F15"), DeathSchema.DEATH)
                        .toList())
                .isEqualTo(deaths);
    }

    @Test
    void plainTableWithDatesIsRead() throws IOException {
        assertSameCells(corpus("nebraska-1033.xlsx"), "NE data", 1, 1036);
    }

    @Test
    void everySheetOfAWorkbookIsRead() throws IOException {
        Path file = corpus("off-year-turnout-2023.xlsx");
        assertThat(Excel.file(file).sheetNames())
                .containsExactly("Virginia", "Kentucky", "Ohio", "Pennsylvania", "New Jersey", "Sources");
        assertSameCells(file, "Virginia", 1, 134);
        assertSameCells(file, "Kentucky", 1, 120);
        assertSameCells(file, "Ohio", 1, 88);
        assertSameCells(file, "Pennsylvania", 1, 67);
        assertSameCells(file, "New Jersey", 1, 21);
    }
}
