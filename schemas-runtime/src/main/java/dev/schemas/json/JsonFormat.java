package dev.schemas.json;

import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatWriter;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.TaskContext;
import dev.schemas.text.JsonPrinter;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** JSON with its options, for one file at a time. */
record JsonFormat(Settings settings) implements FileFormat {
    @Override
    public RowType discover(DataFile file) throws IOException {
        return Inference.of(List.of(new Input.File(file)), settings);
    }

    @Override
    public RowType discover(List<DataFile> files) throws IOException {
        return Inference.of(files.stream().<Input>map(Input.File::new).toList(), settings);
    }

    @Override
    public Scan plan(DataFile file, ScanRequest request) throws IOException {
        return JsonSplit.plan(new Input.File(file), settings, request);
    }

    @Override
    public RawRowDecoder rawRows(String source, String layout, ScanRequest request) throws IOException {
        return RawRows.decoder(source, layout, request);
    }

    @Override
    public void checkWritable(DataFile file, RowType rowType) {
        JsonPrinter.of(rowType, settings.typeKey, settings.omitNulls);
    }

    @Override
    public FormatWriter<?> writer(OutputStream out, RowType rowType, TaskContext context) {
        return new JsonWriter(out, rowType, settings);
    }
}
