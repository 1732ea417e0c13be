package dev.schemas.benchmarks.survey;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.schemas.benchmarks.HardwoodPeer;
import io.deephaven.csv.CsvSpecs;
import io.deephaven.csv.reading.CsvReader;
import io.deephaven.csv.sinks.SinkFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.avro.generic.GenericRecord;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.io.LocalInputFile;

/** The fastest Java readers that need no class for their rows. Only Deephaven keeps what it reads. */
final class FilePeers {
    private static final ObjectReader JSON = new ObjectMapper().readerFor(JsonNode.class);

    private FilePeers() {}

    private interface Reader {
        long read(Path file) throws Exception;
    }

    /** Returns the readers of files in the format of their extension. */
    static List<Cell.Peer> of(List<Path> files) {
        String name = files.get(0).toString();
        if (name.endsWith(".parquet")) {
            return List.of(
                    HardwoodPeer.isAvailable()
                            ? peer(HardwoodPeer.NAME, HardwoodPeer::readColumns, files)
                            : peer("parquet-avro", FilePeers::parquetAvro, files));
        }
        return List.of(
                name.endsWith(".jsonl")
                        ? peer("Jackson", FilePeers::jackson, files)
                        : peer("Deephaven", FilePeers::deephaven, files));
    }

    private static Cell.Peer peer(String library, Reader reader, List<Path> files) {
        return new Cell.Peer(library, () -> {
            long rows = 0;
            for (Path file : files) {
                rows += reader.read(file);
            }
            return rows;
        });
    }

    private static long jackson(Path file) throws IOException {
        try (MappingIterator<JsonNode> in = JSON.readValues(file.toFile())) {
            long rows = 0;
            for (; in.hasNext(); rows++) {
                in.next();
            }
            return rows;
        }
    }

    /** It infers its types, and has none for decimals or for dates with patterns. */
    private static long deephaven(Path file) throws Exception {
        try (InputStream stored = Files.newInputStream(file);
                InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(stored, 1 << 16) : stored) {
            SinkFactory nullsAsSentinels = SinkFactory.arrays(
                    Byte.MIN_VALUE,
                    Short.MIN_VALUE,
                    Integer.MIN_VALUE,
                    Long.MIN_VALUE,
                    Float.NaN,
                    Double.NaN,
                    Byte.MIN_VALUE,
                    Character.MAX_VALUE,
                    null,
                    Long.MIN_VALUE,
                    Long.MIN_VALUE);
            return CsvReader.read(CsvSpecs.csv(), in, nullsAsSentinels).numRows();
        }
    }

    private static long parquetAvro(Path file) throws IOException {
        try (ParquetReader<GenericRecord> in = AvroParquetReader.<GenericRecord>builder(new LocalInputFile(file))
                .build()) {
            long rows = 0;
            while (in.read() != null) {
                rows++;
            }
            return rows;
        }
    }
}
