package dev.schemas.csv;

import dev.schemas.bind.Binding;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatWriter;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** CSV with its options, for one file at a time. */
record CsvFormat(Settings settings) implements FileFormat {
    @Override
    public RowType discover(DataFile file) throws IOException {
        return Inference.of(List.of(file), settings);
    }

    @Override
    public RowType discover(List<DataFile> files) throws IOException {
        return Inference.of(files, settings);
    }

    @Override
    public Scan plan(DataFile file, ScanRequest request) throws IOException {
        try (Head head = Head.open(file, settings)) {
            CsvFile found = new HeaderSearch(head, settings).find(request.rowType());
            Binding binding = Columns.bind(found, request);
            List<CellColumn> columns = Columns.of(found, request.rowType(), binding);
            Split split = new CsvSplit(found, binding, Spellings.settleEarly(found, head, columns), null);
            return new Scan(List.of(split), binding.ignoredColumns(), binding.absentFields());
        }
    }

    @Override
    public RawRowDecoder rawRows(String source, String layout, ScanRequest request) throws IOException {
        return new RawRows(source, layout, request);
    }

    @Override
    public void checkWritable(DataFile file, RowType rowType) {
        CsvWriter.check(file.path(), rowType, settings);
    }

    @Override
    public FormatWriter<?> writer(OutputStream out, RowType rowType, TaskContext context) throws IOException {
        return new CsvWriter(out, rowType, settings);
    }
}
