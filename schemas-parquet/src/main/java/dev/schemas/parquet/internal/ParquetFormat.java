package dev.schemas.parquet.internal;

import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatProvider;
import dev.schemas.file.FormatWriter;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.TaskContext;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.SchemaWriter;
import dev.schemas.parquet.internal.layout.WriteOptions;
import dev.schemas.parquet.internal.read.ParquetFile;
import dev.schemas.parquet.internal.write.ParquetWriter;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** Parquet with its options. */
public record ParquetFormat(ReadOptions reading, WriteOptions writing) implements FileFormat {
    /** Offers the format for files that end in {@code .parquet}. */
    public static final class Provider implements FormatProvider {
        @Override
        public Map<String, FileFormat> formats() {
            return Map.of("parquet", new ParquetFormat(ReadOptions.DEFAULT, WriteOptions.DEFAULT));
        }
    }

    @Override
    public RowType discover(DataFile file) throws IOException {
        return ParquetFile.open(file, reading).discover();
    }

    @Override
    public Scan plan(DataFile file, ScanRequest request) throws IOException {
        return ParquetFile.open(file, reading).plan(request);
    }

    @Override
    public void checkWritable(DataFile file, RowType rowType) {
        if (file.compression().isPresent()) {
            throw new ValidationException(
                    file + ": Parquet compresses its own pages, and nothing reads a file that is"
                            + " compressed as a whole; end the name in .parquet and use Parquet.file(location).compression(codec)");
        }
        SchemaWriter.check(file.path(), rowType, reading);
    }

    @Override
    public FormatWriter<?> writer(OutputStream out, RowType rowType, TaskContext context) throws IOException {
        return new ParquetWriter(out, rowType, writing, context);
    }
}
