package dev.schemas.excel;

import static dev.schemas.excel.Workbooks.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.JobException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.dhatim.fastexcel.Workbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    @TempDir
    Path folder;

    private static void assertRefused(Excel source, String... words) {
        assertThatThrownBy(() -> read(source, Scalar.TEXT))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(source.name())
                .hasMessageContainingAll(words);
    }

    @Test
    void partThatInflatesTooFarIsRefusedWhetherItSaysSoOrNot() throws IOException {
        Path file = Workbooks.column(folder, "<c><v>1</v></c>" + " ".repeat(17 << 20));
        assertRefused(Excel.file(file), "maxInflation");
        assertThat(read(Excel.file(file).maxInflation(2000), Scalar.INT32)).containsExactly(1);

        byte[] zip = Files.readAllBytes(file);
        int name = new String(zip, StandardCharsets.ISO_8859_1).lastIndexOf("xl/sheet.xml");
        // In the central directory, an entry's size stands 22 bytes before its name.
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(name - 22, 1000);
        assertRefused(Excel.file(Files.write(file, zip)), "damaged");
    }

    @Test
    void deepXmlLongRowsAndCellsOutsideASheetAreRefused() throws IOException {
        assertRefused(Excel.file(Workbooks.column(folder, "<c>" + "<x>".repeat(100_000))), "200 levels");
        assertRefused(
                Excel.file(Workbooks.column(folder, "<c t='str'><v>" + "x".repeat(2000) + "</v></c>"))
                        .maxRowBytes(1000),
                "row 2",
                "maxRowBytes");
        assertRefused(Excel.file(Workbooks.column(folder, "<c r='XFE2'><v>1</v></c>")), "16,384");
        assertRefused(
                Excel.file(Workbooks.raw(folder, "<worksheet><sheetData><row r='1048577'/></sheetData></worksheet>")),
                "1,048,576");
        assertRefused(
                Excel.file(Workbooks.column(folder, "<c t='s'><v>999999999999</v></c>")),
                "a text that the workbook lacks");
    }

    @Test
    void entityIsNeverRead() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret.txt"), "a");
        assertRefused(
                Excel.file(
                        Workbooks.raw(
                                folder,
                                "<!DOCTYPE worksheet [<!ENTITY x SYSTEM '" + secret.toUri()
                                        + "'>]><worksheet><sheetData><row><c t='str'><v>&x;</v></c></row></sheetData></worksheet>")),
                "DTD");
    }

    @Test
    void otherFilesUnderTheNameOfAWorkbookAreToldApart() throws IOException {
        Path file = folder.resolve("a.xlsx");
        assertRefused(Excel.file(Files.writeString(file, "a\n1\n")), "CSV");
        assertRefused(Excel.file(Files.writeString(file, "")), "empty");
        try (var old = new HSSFWorkbook()) {
            old.write(file.toFile());
        }
        assertRefused(Excel.file(file), ".xls ", "password");
        byte[] whole = Files.readAllBytes(Workbooks.column(folder));
        assertRefused(Excel.file(Files.write(file, Arrays.copyOf(whole, whole.length - 30))), "cut off");
    }

    @Test
    void sharedTextCountsAgainstTheJobsMemory() throws IOException {
        Path file = folder.resolve("a.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                var book = new Workbook(out, "test", null)) {
            var sheet = book.newWorksheet("Data");
            IntStream.range(0, 3000).forEach(row -> sheet.value(row, 0, row == 0 ? "a" : row + "x".repeat(2000)));
        }
        RowType type = RowType.of(Field.required("a", Scalar.TEXT));
        assertThat(read(file, Scalar.TEXT)).hasSize(2999).endsWith(2999 + "x".repeat(2000));
        assertThatThrownBy(() -> Job.create().memory(4 << 20).count(Flow.read(file, type)))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("the text of a workbook");
    }

    @Test
    void fullSheetIsWrittenAndReadInASmallHeap() throws Exception {
        Path output = folder.resolve("output.txt");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-classpath",
                        System.getProperty("java.class.path"),
                        FullSheet.class.getName(),
                        folder + "/full.xlsx")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(output).hasContent("1048575 rows are the same");
    }

    @Test
    void oneRowTooManyIsAnErrorAndLeavesNoFile() {
        RowType type = RowType.of(Field.required("a", Scalar.BOOLEAN));
        assertThatThrownBy(() -> Flow.of(type, Collections.nCopies(1 << 20, Row.of(type, true)))
                        .write(folder.resolve("a.xlsx")))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("a.xlsx", "1,048,576");
        assertThat(folder).isEmptyDirectory();
    }

    /** Fills a sheet with rows that each have their own text, and compares what it reads. */
    static final class FullSheet {
        private static final RowType TYPE = RowType.of(
                Field.required("id", Scalar.INT64),
                Field.required("name", Scalar.TEXT),
                Field.required("price", Scalar.FLOAT64),
                Field.required("day", Scalar.DATE));

        private FullSheet() {}

        private static Row row(long id) {
            return Row.of(TYPE, id, "customer " + id, (double) id / 4, LocalDate.ofEpochDay(id % 20_000));
        }

        @SuppressWarnings("SystemOut")
        public static void main(String[] arguments) {
            Iterable<Row> rows = () ->
                    LongStream.range(0, (1 << 20) - 1).mapToObj(FullSheet::row).iterator();
            Flow.of(TYPE, rows).write(arguments[0]);
            long[] same = {0};
            Flow.read(arguments[0], TYPE).forEach(row -> same[0] += row.equals(row(same[0])) ? 1 : 0);
            System.out.println(same[0] + " rows are the same");
        }
    }
}
