package dev.schemas.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Makes workbooks without this library: with Apache POI, or part by part. */
final class Workbooks {
    private static final String LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    /** A number with a format. */
    record Shown(double value, String format) {}

    private Workbooks() {}

    static Object[] row(Object... cells) {
        return cells;
    }

    static Path of(Path folder, Object[]... rows) {
        return with(folder, book -> fill(book.createSheet("Data"), rows));
    }

    static Path with(Path folder, Consumer<XSSFWorkbook> content) {
        Path file = folder.resolve("book.xlsx");
        try (XSSFWorkbook book = new XSSFWorkbook();
                OutputStream out = Files.newOutputStream(file)) {
            content.accept(book);
            book.write(out);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static XSSFSheet fill(XSSFSheet sheet, Object[]... rows) {
        for (int row = 0; row < rows.length; row++) {
            var cells = sheet.createRow(row);
            for (int column = 0; column < rows[row].length; column++) {
                Cell cell = cells.createCell(column);
                Object value = rows[row][column];
                if (value instanceof String text) {
                    cell.setCellValue(text);
                } else if (value instanceof Number number) {
                    cell.setCellValue(number.doubleValue());
                } else if (value instanceof Boolean flag) {
                    cell.setCellValue(flag);
                } else if (value instanceof Shown shown) {
                    CellStyle style = sheet.getWorkbook().createCellStyle();
                    style.setDataFormat(sheet.getWorkbook().createDataFormat().getFormat(shown.format()));
                    cell.setCellStyle(style);
                    cell.setCellValue(shown.value());
                }
            }
        }
        return sheet;
    }

    /** Makes a column with the header {@code a}, from the XML of each cell. */
    static Path column(Path folder, String... cells) throws IOException {
        return raw(
                folder,
                "<worksheet><sheetData><row><c t='inlineStr'><is><t>a</t></is></c></row>"
                        + Stream.of(cells)
                                .map(cell -> "<row>" + cell + "</row>")
                                .collect(Collectors.joining()) + "</sheetData></worksheet>");
    }

    static Path raw(Path folder, String sheet) throws IOException {
        Map<String, String> parts = Map.of(
                "_rels/.rels",
                        "<Relationships><Relationship Id='a' Type='" + LINK
                                + "/officeDocument' Target='xl/workbook.xml'/></Relationships>",
                "xl/workbook.xml",
                        "<workbook xmlns:r='" + LINK + "'><sheets><sheet name='Data' r:id='a'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                        "<Relationships><Relationship Id='a' Type='" + LINK
                                + "/worksheet' Target='/xl/sheet.xml'/></Relationships>",
                "xl/sheet.xml", sheet);
        Path file = folder.resolve("raw.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : new TreeMap<>(parts).entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    static List<List<Object>> values(Flow<Row> flow) {
        return flow.toList().stream()
                .<List<Object>>map(row -> new ArrayList<>(row.values()))
                .toList();
    }

    /** Reads the column {@code a}. */
    static List<Object> read(Excel source, Type type) {
        return values(Flow.read(source, RowType.of(Field.optional("a", type)))).stream()
                .map(row -> row.get(0))
                .toList();
    }

    static List<Object> read(Path file, Type type) {
        return read(Excel.file(file), type);
    }

    /** Skips a test whose files or tools are missing, but fails it in CI. */
    static void require(boolean present, String what) {
        assertThat(present || !"true".equals(System.getenv("CI"))).as(what).isTrue();
        assumeTrue(present, what);
    }
}
