package dev.schemas.excel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingTest {
    private static final RowType TYPE = RowType.of(
            Field.optional("text", Scalar.TEXT),
            Field.optional("id", Scalar.INT64),
            Field.optional("price", new DecimalType(30, 2)),
            Field.optional("ratio", Scalar.FLOAT64),
            Field.optional("day", Scalar.DATE),
            Field.optional("at", TimeType.INSTANT),
            Field.optional("paid", Scalar.BOOLEAN));
    private static final List<Row> ROWS = List.of(
            Row.of(
                    TYPE,
                    "=1+1",
                    999_999_999_999_999L,
                    new BigDecimal("19.90"),
                    0.25,
                    LocalDate.of(2024, 5, 1),
                    Instant.parse("2024-05-01T10:20:30Z"),
                    true),
            Row.of(
                    TYPE,
                    " <é😀>_x0041_ ",
                    9_007_199_254_740_993L,
                    new BigDecimal("12345678901234567.89"),
                    Double.NaN,
                    LocalDate.of(1899, 12, 31),
                    Instant.parse("2024-05-01T10:20:30.000001Z"),
                    false));
    private static final Flow<Row> FLOW = Flow.of(TYPE, ROWS);

    @TempDir
    Path folder;

    private static XSSFWorkbook open(Path file) throws IOException {
        return new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)));
    }

    @Test
    void valuesAreNumbersAndDatesWhereThoseHoldThemAndTextElsewhere() throws IOException {
        Path file = folder.resolve("a.xlsx");
        FLOW.write(file);
        try (XSSFWorkbook book = open(file)) {
            XSSFRow exact = book.getSheetAt(0).getRow(1);
            assertThat(exact.getCell(0).getCellType()).isEqualTo(CellType.STRING);
            assertThat(exact.getCell(0).getStringCellValue()).isEqualTo("=1+1");
            assertThat(IntStream.of(1, 2, 3).mapToObj(i -> exact.getCell(i).getNumericCellValue()))
                    .containsExactly(999_999_999_999_999.0, 19.9, 0.25);
            assertThat(exact.getCell(4).getLocalDateTimeCellValue()).isEqualTo("2024-05-01T00:00:00");
            assertThat(exact.getCell(5).getLocalDateTimeCellValue()).isEqualTo("2024-05-01T10:20:30");
            assertThat(exact.getCell(6).getBooleanCellValue()).isTrue();
            XSSFRow wide = book.getSheetAt(0).getRow(2);
            assertThat(IntStream.range(0, 6).mapToObj(i -> wide.getCell(i).getStringCellValue()))
                    .containsExactly(
                            " <é😀>_x0041_ ",
                            "9007199254740993",
                            "12345678901234567.89",
                            "NaN",
                            "1899-12-31",
                            "2024-05-01T10:20:30.000001Z");
        }
        assertThat(Flow.read(file, TYPE).toList()).isEqualTo(ROWS);
    }

    @Test
    void libreOfficeOpensWhatIsWrittenAndSavesWhatIsRead() throws Exception {
        Optional<Path> program = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry, "soffice"))
                .filter(Files::isExecutable)
                .findFirst();
        Workbooks.require(program.isPresent(), "soffice is on the PATH");
        Excel file = Excel.file(folder.resolve("a.xlsx"));
        Job.create()
                .write(FLOW, file.sheet("All"))
                .write(FLOW.limit(1).select("text"), file.sheet("R&D"))
                .run();
        // Commas, quotes, UTF-8, cells as they are shown, and every sheet.
        for (String filter :
                List.of("csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1", "xlsx")) {
            ProcessBuilder command = new ProcessBuilder(
                    program.orElseThrow().toString(),
                    "-env:UserInstallation=" + folder.resolve("profile").toUri(),
                    "--headless",
                    "--convert-to",
                    filter,
                    "--outdir",
                    folder + "/out",
                    file.name());
            command.environment().put("LC_ALL", "C.UTF-8");
            Process process = command.redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile())
                    .start();
            try {
                assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
            } finally {
                process.destroyForcibly();
            }
        }
        assertThat(Files.readAllLines(folder.resolve("out/a-All.csv")))
                .containsExactly(
                        "text,id,price,ratio,day,at,paid",
                        "=1+1,999999999999999,19.90,0.25,2024-05-01,2024-05-01 10:20:30 UTC,TRUE",
                        " <é😀>_x0041_ ,9007199254740993,12345678901234567.89,NaN,1899-12-31,2024-05-01T10:20:30.000001Z,FALSE");
        assertThat(Files.readAllLines(folder.resolve("out/a-R&D.csv"))).containsExactly("text", "=1+1");
        assertThat(Flow.read(folder.resolve("out/a.xlsx"), TYPE).toList()).isEqualTo(ROWS);
    }

    @Test
    void sheetsOfOneJobMakeOneWorkbook() throws IOException {
        Path path = folder.resolve("a.xlsx");
        Excel file = Excel.file(path);
        Job job = Job.create()
                .write(FLOW, file.sheet("All"))
                .write(FLOW, folder + "/a.csv")
                .write(FLOW.limit(0), file.sheet("None"))
                .write(FLOW.select("id"), file.sheet("Ids"));
        job.check();
        job.run();
        assertThat(job.run().rowsWritten()).isEqualTo(6);
        try (XSSFWorkbook book = open(path)) {
            assertThat(IntStream.range(0, book.getNumberOfSheets())
                            .mapToObj(i -> book.getSheetName(i) + " "
                                    + book.getSheetAt(i).getLastRowNum()))
                    .containsExactly("All 2", "None 0", "Ids 2");
        }
    }

    @Test
    void failureInAnySheetLeavesTheOldWorkbook() throws IOException {
        Path path = folder.resolve("a.xlsx");
        Excel file = Excel.file(path);
        FLOW.write(file.sheet("A"));
        byte[] before = Files.readAllBytes(path);
        Flow<Row> failing = FLOW.filter(row -> Math.toIntExact(row.getLong("id")) > 0);
        for (Job job : List.of(
                Job.create().write(FLOW, file.sheet("A")).write(failing, file.sheet("B")),
                Job.create().write(failing, file.sheet("A")).write(FLOW, file.sheet("B")))) {
            assertThatThrownBy(job::run).isInstanceOf(DataException.class);
            assertThat(path).hasBinaryContent(before);
            assertThat(folder.toFile().list()).containsExactly("a.xlsx");
        }
    }

    @Test
    void otherSheetsAreNotLostUnlessTheSinkSaysSo() {
        Excel file = Excel.file(folder.resolve("a.xlsx"));
        FLOW.write(file.sheet("May"));
        assertThatThrownBy(() -> FLOW.write(file.sheet("June")))
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("would be lost: May", "replace()");
        FLOW.write(file.sheet("June").replace());
        assertThat(file.sheetNames()).containsExactly("June");
    }

    @Test
    void whatNoSheetCanHoldIsRefusedBeforeAnyRow() {
        Excel file = Excel.file(folder.resolve("a.xlsx"));
        assertThatThrownBy(() -> Job.create()
                        .write(FLOW, file.sheet("A"))
                        .write(FLOW, file.sheet("a"))
                        .check())
                .hasMessageContaining("writes here twice");
        for (String name : List.of("", "1/2", "x".repeat(32), "'a")) {
            assertThatThrownBy(() -> FLOW.write(file.sheet(name))).hasMessageContaining("cannot name a sheet");
        }
        RowType wide = new RowType(IntStream.rangeClosed(0, 1 << 14)
                .mapToObj(i -> Field.optional("c" + i, Scalar.TEXT))
                .toList());
        assertThatThrownBy(() -> Flow.of(wide, List.of()).write(file))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("16,384");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void textLongerThanACellIsAnErrorAndIsNotCut() {
        RowType type = RowType.of(Field.required("note", Scalar.TEXT));
        Flow<Row> flow = Flow.of(type, List.of(Row.of(type, "x".repeat(32_767)), Row.of(type, "x".repeat(32_768))));
        assertThatThrownBy(() -> flow.write(folder.resolve("a.xlsx")))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("row 2", "\"note\"", "32768 characters");
        assertThat(folder).isEmptyDirectory();
    }
}
