package dev.schemas.excel;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.error.BadRow;
import dev.schemas.error.DamagedInput;
import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.excel.CellEncoder.Encoded;
import dev.schemas.file.DataFile;
import dev.schemas.file.FormatWriter;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes one sheet, a batch at a time. Text goes into its cell, so that nothing grows with the rows. */
final class SheetWriter implements FormatWriter<SheetWriter.Prepared> {
    private static final Pattern SHEET_NAME = Pattern.compile("(?!')[^\\\\/?*\\[\\]:\\p{Cntrl}]+(?<!')");
    private static final int WIDEST_COLUMN = 60;

    private final Workbook workbook;
    private final Worksheet sheet;
    private final RowType rowType;
    private final List<CellEncoder> encoders;
    private final boolean endsWorkbook;
    private boolean started;
    private int rows;

    /** The cells of a batch, the rows in which all look empty, and the first value that no cell can hold. */
    record Prepared(
            int size,
            List<Encoded> columns,
            BitSet emptyRows,
            @Nullable BadRow fault) {}

    SheetWriter(Workbook workbook, RowType rowType, Settings settings, boolean endsWorkbook) {
        this.workbook = workbook;
        this.sheet = workbook.newWorksheet(settings.sheetToWrite());
        this.rowType = rowType;
        this.encoders = rowType.fields().stream().map(CellEncoder::new).toList();
        this.endsWorkbook = endsWorkbook;
        if (settings.header != Settings.HeaderRule.ABSENT) {
            for (int column = 0; column < rowType.size(); column++) {
                put(0, column, CellEncoder.text(rowType.field(column).column()));
            }
            sheet.range(0, 0, 0, Math.max(0, rowType.size() - 1)).style().bold().set();
            sheet.freezePane(0, 1);
            rows = 1;
        }
    }

    static Workbook newWorkbook(OutputStream out) {
        return new Workbook(out, "Schemas", null);
    }

    static void check(DataFile file, RowType rowType, Settings settings) {
        String name = settings.sheetToWrite();
        if (name.isBlank() || name.length() > 31 || !SHEET_NAME.matcher(name).matches()) {
            throw new ValidationException(
                    file + ": " + Messages.quote(name)
                            + " cannot name a sheet, which takes 1 to 31 characters, none of \\ / ? * [ ] : and no apostrophe at either end");
        }
        if (file.compression().isPresent() || List.of("xls", "xlsm", "xlsb").contains(file.extension())) {
            throw new ValidationException(
                    file + ": a workbook is written as .xlsx, which is compressed already; end the name in that");
        }
        if (settings.range != null) {
            throw new ValidationException(file + ": a range is for reading; a written table starts at A1");
        }
        if (rowType.size() > Range.COLUMNS) {
            throw new ValidationException(file + ": there are " + rowType.size()
                    + " columns, and a sheet holds 16,384; select some, or write another format");
        }
        rowType.fields().forEach(field -> ColumnReader.checkFitsCell(file.path(), field));
    }

    @Override
    public Prepared prepare(Batch batch) {
        BatchFaults faults = new BatchFaults(batch.origins());
        List<Encoded> columns = IntStream.range(0, encoders.size())
                .mapToObj(i -> encoders.get(i).encode(batch.column(i), faults.in(rowType.field(i))))
                .toList();
        BitSet emptyRows = new BitSet();
        for (int row = 0; row < batch.size(); row++) {
            int column = 0;
            while (column < columns.size() && looksEmpty(columns.get(column).cells()[row])) {
                column++;
            }
            emptyRows.set(row, column == columns.size());
        }
        return new Prepared(
                batch.size(),
                columns,
                emptyRows,
                faults.byRow().values().stream().findFirst().orElse(null));
    }

    @Override
    public void append(Prepared batch) throws IOException {
        if (batch.fault() != null) {
            throw new DataException(batch.fault());
        }
        if (rows + batch.size() > Range.ROWS) {
            throw new DamagedInput(
                    "there are more rows than the 1,048,576 of a sheet, its header included; divide them among sheets or files, or write another format",
                    null);
        }
        if (batch.size() == 0) {
            return;
        }
        // The last column goes first, so that fastexcel makes each row in one piece.
        for (int column = encoders.size() - 1; column >= 0; column--) {
            Encoded encoded = batch.columns().get(column);
            for (int row = 0; row < batch.size(); row++) {
                put(rows + row, column, encoded.cells()[row]);
            }
            if (encoded.format() != null) {
                sheet.range(rows, column, rows + batch.size() - 1, column)
                        .style()
                        .format(encoded.format())
                        .set();
            }
        }
        batch.emptyRows().stream()
                .forEach(row -> sheet.style(rows + row, 0)
                        .format(Styles.KEPT_ROW_FORMAT)
                        .set());
        rows += batch.size();
        start(batch.columns());
        sheet.flush();
    }

    @Override
    public void finish() throws IOException {
        start(List.of());
        sheet.finish();
        if (endsWorkbook) {
            workbook.finish();
        }
    }

    /** Sets the widths of the columns by the first batch; a number or date that does not fit would show as ####. */
    private void start(List<Encoded> first) {
        for (int column = 0; column < encoders.size() && !started; column++) {
            int width = encoders.get(column).width();
            if (width == 0 && !first.isEmpty()) {
                width = Arrays.stream(first.get(column).cells())
                        .mapToInt(cell -> shown(cell).length())
                        .max()
                        .orElse(0);
            }
            int least = Math.max(
                    rowType.field(column).type().isNumeric() ? 12 : 8,
                    rowType.field(column).column().length());
            sheet.width(column, Math.min(WIDEST_COLUMN, Math.max(width, least) + 2));
        }
        started = true;
    }

    private void put(int row, int column, @Nullable Object cell) {
        if (cell instanceof String text) {
            sheet.inlineString(row, column, text);
        } else if (cell instanceof Number number) {
            sheet.value(row, column, number);
        } else if (cell instanceof Boolean flag) {
            sheet.value(row, column, flag);
        } else if (cell instanceof RichText text) {
            sheet.inlineString(row, column, text);
        }
    }

    private static boolean looksEmpty(@Nullable Object cell) {
        return !(cell instanceof Number)
                && shown(cell).chars().allMatch(unit -> unit <= ' ' || Character.isSpaceChar(unit));
    }

    private static String shown(@Nullable Object cell) {
        return cell instanceof RichText text ? text.getRuns().get(0).getText() : Objects.toString(cell, "");
    }
}
