package dev.schemas.fuzz;

import dev.schemas.cli.SelectTarget;
import dev.schemas.csv.CsvTarget;
import dev.schemas.json.JsonTarget;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** What Jazzer calls. Its arguments are the name of a target and the folder that holds the target's corpus. */
public final class Fuzzer {
    static final Map<String, Function<Path, Target>> TARGETS = new TreeMap<>(Map.of(
            "csv", CsvTarget::new,
            "text", folder -> new TextTarget(),
            "parquet", ParquetTarget::new,
            "document", folder -> new DocumentTarget(),
            "manifest", ManifestTarget::new,
            "select", folder -> new SelectTarget(),
            "json", JsonTarget::new,
            "avro", AvroTarget::new));

    private static Target target;

    private Fuzzer() {}

    /** Writes a target's seeds and words, which must exist before Jazzer starts. */
    public static void main(String[] arguments) throws IOException {
        fuzzerInitialize(arguments);
        Path corpus = Files.createDirectories(Path.of(arguments[1], "corpus"));
        List<byte[]> seeds = target.seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed-" + i), seeds.get(i));
        }
        HexFormat escaped = HexFormat.of().withPrefix("\\x");
        Files.write(
                Path.of(arguments[1], "words"),
                target.words().stream()
                        .map(word -> '"' + escaped.formatHex(word.getBytes(StandardCharsets.UTF_8)) + '"')
                        .toList());
    }

    public static void fuzzerInitialize(String[] arguments) throws IOException {
        if (!TARGETS.containsKey(arguments[0])) {
            throw new IllegalArgumentException("no target " + arguments[0] + "; there are " + TARGETS.keySet());
        }
        target = TARGETS.get(arguments[0]).apply(Files.createDirectories(Path.of(arguments[1], "files")));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Verdict.judge(target, input);
    }
}
