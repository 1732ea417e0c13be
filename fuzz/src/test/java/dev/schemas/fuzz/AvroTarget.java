package dev.schemas.fuzz;

import dev.schemas.avro.Avro;
import dev.schemas.io.ScanRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An Avro container file, read without a schema. */
final class AvroTarget implements Target {
    private final Path file;

    AvroTarget(Path folder) {
        file = folder.resolve("in.avro");
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (List<Samples.Column> table : Samples.tables(Samples.ALL, 2)) {
            seeds.add(written(table, Avro.Codec.UNCOMPRESSED));
        }
        for (Avro.Codec codec : Avro.Codec.values()) {
            seeds.add(written(Samples.FLAT.subList(0, 1), codec));
        }
        return seeds;
    }

    @Override
    public void parse(byte[] input) throws IOException {
        Input.save(file, input);
        Avro avro = Avro.file(file).maxBlockBytes(1 << 20).maxCellBytes(1 << 16);
        Rows.of(avro, ScanRequest.all(Rows.discover(avro)));
    }

    private byte[] written(List<Samples.Column> table, Avro.Codec codec) throws IOException {
        return Samples.written(Samples.rows(table, 3), Avro.file(file).compression(codec), file);
    }
}
