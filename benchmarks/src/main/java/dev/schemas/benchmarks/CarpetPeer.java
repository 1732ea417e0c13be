package dev.schemas.benchmarks;

import com.jerolba.carpet.CarpetReader;
import com.jerolba.carpet.CarpetWriter;
import com.jerolba.carpet.CloseableIterator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;

/** Carpet, which maps records to Parquet by reflection. */
final class CarpetPeer {
    private CarpetPeer() {}

    static <T> void read(Path file, Class<T> type, Consumer<T> action) throws IOException {
        try (CloseableIterator<T> in = new CarpetReader<>(file.toFile(), type).iterator()) {
            in.forEachRemaining(action);
        }
    }

    static <T> void write(List<T> rows, Class<T> type, Path file) throws IOException {
        try (CarpetWriter<T> out = new CarpetWriter.Builder<>(new LocalOutputFile(file), type)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build()) {
            out.write(rows);
        }
    }
}
