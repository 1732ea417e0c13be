package dev.schemas.fuzz;

import dev.schemas.Job;
import dev.schemas.buckets.BucketJoin;
import dev.schemas.buckets.Buckets;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The manifest of a real folder of buckets, which is opened, joined to itself and read. */
final class ManifestTarget implements Target {
    private final String location;
    private final Path manifest;

    ManifestTarget(Path folder) {
        location = folder.resolve("buckets").toString();
        manifest = Path.of(location, "_buckets.json");
    }

    /** Also writes the folder, but only once: its files get new names each time, and a corpus lists the old ones. */
    @Override
    public List<byte[]> seeds() throws IOException {
        List<Samples.Column> table = List.of(Samples.FLAT.get(4), Samples.FLAT.get(7), Samples.NESTED.get(0));
        Path sound = Path.of(location + ".json");
        if (!Files.exists(sound)) {
            Samples.rows(table, 3).write(Buckets.sink(location, 2).by("id"));
            Files.copy(manifest, sound);
        }
        return List.of(Files.readString(sound).replaceAll("\\s", "").getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public List<String> words() {
        return new DocumentTarget().words();
    }

    @Override
    public void parse(byte[] input) throws IOException {
        Input.save(manifest, input);
        Buckets buckets = Buckets.open(location);
        BucketJoin.create().with(buckets).with(buckets).rows(BucketJoin.Kind.INNER);
        Job.create().threads(1).toList(buckets.rows());
    }
}
