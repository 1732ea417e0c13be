package dev.schemas.excel;

import dev.schemas.bind.Binding;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatWriter;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Workbooks with their options, for one file at a time. */
record ExcelFormat(Settings settings) implements FileFormat {
    @Override
    public RowType discover(DataFile file) throws IOException {
        return discover(List.of(file));
    }

    @Override
    public RowType discover(List<DataFile> files) throws IOException {
        List<DataFile> workbooks = files.stream().filter(file -> !isLock(file)).toList();
        return Inference.of(workbooks.isEmpty() ? files : workbooks, settings);
    }

    @Override
    public Scan plan(DataFile file, ScanRequest request) throws IOException {
        if (isLock(file)) {
            return Scan.concat(List.of());
        }
        try (Book book = Book.open(file, settings)) {
            SheetTable table = new TableSearch(book, settings).find(request.rowType());
            Binding binding = BlockDecoder.bind(table.where(), table.columns(), request);
            List<String> unnamed = table.unnamedColumns();
            List<String> ignored = binding.ignoredColumns().stream()
                    .filter(name -> !unnamed.contains(name))
                    .toList();
            return new Scan(
                    List.of(new ExcelSplit(file, settings, table, book.checksum(), request)),
                    ignored,
                    binding.absentFields());
        }
    }

    @Override
    public RawRowDecoder rawRows(String source, String layout, ScanRequest request) throws IOException {
        return new RawRows(source, layout, request);
    }

    @Override
    public void checkWritable(DataFile file, RowType rowType) {
        SheetWriter.check(file, rowType, settings);
    }

    @Override
    public FormatWriter<?> writer(OutputStream out, RowType rowType, TaskContext context) {
        return new SheetWriter(SheetWriter.newWorkbook(out), rowType, settings, true);
    }

    /** Excel keeps such a file beside each workbook that someone has open. */
    private static boolean isLock(DataFile file) {
        return file.plainName().startsWith("~$");
    }
}
