package dev.schemas.xml;

import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatWriter;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.file.ReadMeter;
import dev.schemas.file.TextFiles;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** XML with its options, for one file at a time. */
record XmlFormat(Settings settings) implements FileFormat {
    @Override
    public RowType discover(DataFile file) throws IOException {
        return discover(List.of(file));
    }

    @Override
    public RowType discover(List<DataFile> files) throws IOException {
        int sampleRows = TextFiles.sampleRows(files.size());
        Shape shape = new Shape(new AtomicInteger(settings.maxColumns));
        for (DataFile file : files) {
            try (RowReader rows = open(file, Outline.findRows(file, settings, null), new ReadMeter(), false)) {
                long left = settings.inferFromAllRows ? Long.MAX_VALUE : sampleRows;
                for (Nodes block = rows.next(left); block != null; block = left > 0 ? rows.next(left) : null) {
                    shape.offerRows(file, block);
                    left -= block.rows();
                }
            } catch (IOException e) {
                throw StorageException.at(file.path(), e);
            }
        }
        RowType type = shape.record(!settings.inferFromAllRows);
        if (type.size() == 0) {
            throw new ValidationException(
                    files.get(0) + ": there are no rows with members to infer a schema from; give one");
        }
        return settings.inferFromAllRows ? type : type.map(field -> field.with(new Trait.Sampled(sampleRows)));
    }

    @Override
    public Scan plan(DataFile file, ScanRequest request) throws IOException {
        RowType declared = request.rowType();
        StructReader reader = new RowDecoder(file.path(), settings, request).newReader();
        Selector selector = Outline.findRows(file, settings, declared);
        Survey survey = new Survey(declared, reader, "");
        try (RowReader rows = open(file, selector, new ReadMeter(), RowDecoder.hasSecrets(declared))) {
            int seen = 0;
            for (Nodes block = rows.next(1000);
                    block != null;
                    block = survey.lacksRequired() && seen < TextFiles.sampleRows(1) ? rows.next(1000) : null) {
                for (int row = 0; row < block.rows(); row++) {
                    survey.offer(block, block.root(row));
                }
                seen += block.rows();
            }
        }
        survey.check(file.path());
        return new Scan(
                List.of(new XmlSplit(file, this, selector, request)),
                survey.ignored().toList(),
                survey.absent().toList());
    }

    @Override
    public RawRowDecoder rawRows(String source, String layout, ScanRequest request) throws IOException {
        return RowDecoder.ofRejects(source, layout, request);
    }

    @Override
    public void checkWritable(DataFile file, RowType rowType) {
        XmlWriter.check(file.path(), rowType, settings);
    }

    @Override
    public FormatWriter<?> writer(OutputStream out, RowType rowType, TaskContext context) throws IOException {
        return new XmlWriter(out, rowType, settings);
    }

    RowReader open(DataFile file, Selector selector, ReadMeter meter, boolean hasSecrets) throws IOException {
        return new RowReader(Document.open(file, settings, meter, hasSecrets), selector, settings);
    }
}
