package manual.parquet;

import static manual.parquet.ReadingSchema.READING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.annotation.Schema;
import dev.schemas.avro.Avro;
import dev.schemas.avro.AvroBridge;
import dev.schemas.parquet.Parquet;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetManualTest {
    @Schema
    record Reading(String station, int celsius) {}

    private final List<Reading> readings = List.of(new Reading("Oslo", 4), new Reading("Lima", 23));

    @TempDir
    Path folder;

    @Test
    void parquetFileIsWrittenAndFiltered() {
        Path path = folder.resolve("readings.parquet");
        // snippet: parquet
        Flow.of(READING, readings).write(Parquet.file(path).compression(Parquet.Codec.ZSTD));
        List<Reading> warm =
                Flow.read(path, READING).filter(READING.celsius.gt(20)).toList();
        // end snippet
        assertThat(warm).containsExactly(new Reading("Lima", 23));
    }

    @Test
    void avroFileIsWrittenAndRead() {
        Path path = folder.resolve("readings.avro");
        // snippet: avro
        Flow.of(READING, readings).write(Avro.file(path).compression(Avro.Codec.DEFLATE));
        List<Reading> all = Flow.read(path, READING).toList();
        // end snippet
        assertThat(all).isEqualTo(readings);
    }

    @Test
    void recordCrossesTheBridge() {
        Reading reading = readings.get(0);
        // snippet: avro bridge
        AvroBridge<Reading> bridge = Avro.bridge(READING);
        GenericRecord generic = bridge.toGeneric(reading); // of the schema bridge.schema()
        Reading same = bridge.fromGeneric(generic);
        // end snippet
        assertThat(generic.get("celsius")).isEqualTo(4);
        assertThat(same).isEqualTo(reading);
    }
}
