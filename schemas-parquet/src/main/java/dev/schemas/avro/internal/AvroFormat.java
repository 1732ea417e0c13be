package dev.schemas.avro.internal;

import dev.schemas.bind.Binding;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatProvider;
import dev.schemas.file.FormatWriter;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.TaskContext;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/** Avro with its options. A block counts as a page for the limits. */
public record AvroFormat(ReadOptions limits, BlockCodec codec) implements FileFormat {
    public static final AvroFormat DEFAULT = new AvroFormat(ReadOptions.DEFAULT, BlockCodec.SNAPPY);

    /** Offers the format for files that end in {@code .avro}. */
    public static final class Provider implements FormatProvider {
        @Override
        public Map<String, FileFormat> formats() {
            return Map.of("avro", DEFAULT);
        }
    }

    @Override
    public RowType discover(DataFile file) throws IOException {
        try (ContainerReader container = ContainerReader.open(file, limits)) {
            return container.root().type();
        }
    }

    @Override
    public Scan plan(DataFile file, ScanRequest request) throws IOException {
        try (ContainerReader container = ContainerReader.open(file, limits)) {
            Binding binding = container.decoder(request).binding();
            return new Scan(
                    List.of(new AvroSplit(file, limits, request)), binding.ignoredColumns(), binding.absentFields());
        }
    }

    @Override
    public void checkWritable(DataFile file, RowType rowType) {
        try {
            AvroShapes.of(schema(file.path(), rowType), limits);
        } catch (Unreadable e) {
            throw new ValidationException(file + ": " + e.getMessage(), e);
        }
    }

    @Override
    public FormatWriter<?> writer(OutputStream out, RowType rowType, TaskContext context) throws IOException {
        return new ContainerWriter(out, rowType, schema("Avro", rowType), codec);
    }

    private static Schema schema(String place, RowType rowType) {
        return AvroSchemas.of(place, new TableSchema("row", rowType));
    }
}
