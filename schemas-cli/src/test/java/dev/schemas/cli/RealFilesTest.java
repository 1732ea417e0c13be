package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.Flow;
import dev.schemas.csv.Csv;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.json.Json;
import dev.schemas.record.RecordSchema;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each published CSV and JSON file gives a record that reads it, at once or by the options that the errors name. */
class RealFilesTest {
    /** The records of each file, less its header, the titles above it and any notes that do not fill a row. */
    private static final Map<String, Integer> ROWS = Map.ofEntries(
            Map.entry("Cars93.csv", 93),
            Map.entry("billboard.csv", 317),
            Map.entry("campaign-events-windows1252.csv", 74),
            Map.entry("de-area-by-district-latin1.csv", 526),
            Map.entry("de-mean-age-utf8.csv", 526),
            Map.entry("migr_emi2.tsv.gz", 15268),
            Map.entry("nama_10r_2gdp.tsv", 2564),
            Map.entry("urb_cpop1.csv.gz", 53500),
            Map.entry("results.csv", 49520),
            Map.entry("shootouts.csv", 683),
            Map.entry("earthquakes.jsonl", 1707),
            Map.entry("worldcup-2018-matches.jsonl", 64),
            Map.entry("worldcup-2018.json", 1),
            Map.entry("taxi_zones.csv", 263),
            Map.entry("taxis.csv", 6500),
            Map.entry("airlines.csv", 16),
            Map.entry("airports.csv", 1458),
            Map.entry("flights.csv.gz", 336776),
            Map.entry("planes.csv", 3322),
            Map.entry("weather.csv.gz", 26115),
            Map.entry("va-education-fy10-title-lines.csv", 55));

    private static final Pattern REMEDY = Pattern.compile("--[a-z-]+( (\\d+|N|windows-1252))?");
    private static final Pattern LINE = Pattern.compile(":(\\d+): ");

    @TempDir
    Path folder;

    static List<Path> files() throws IOException {
        Path real = Path.of(System.getProperty("corpus", "corpus"), "real");
        assumeTrue(Files.exists(real) || System.getenv("CI") != null, "there is no corpus at " + real);
        try (Stream<Path> all = Files.walk(real)) {
            return all.filter(path -> path.toString().matches(".*\\.(csv|tsv|jsonl?)(\\.gz)?"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void inferredRecordCompilesAndReadsTheWholeFile(Path file) throws Exception {
        Map<String, String> options = new LinkedHashMap<>();
        Shell.Result result = infer(file, options);
        while (result.status() != 0) {
            Matcher remedy = REMEDY.matcher(result.failed(Main.FAILED));
            assertThat(remedy.find()).as(result.err()).isTrue();
            String[] words = remedy.group().split(" ", 2);
            String value =
                    words.length == 1 ? "" : words[1].equals("N") ? linesFromFault(file, result.err()) : words[1];
            assertThat(options.put(words[0], value))
                    .as("a remedy that did not help: " + result.err())
                    .isNull();
            result = infer(file, options);
        }
        RecordSchema<?> schema = Compiled.schema(folder, result.done());
        Source source = file.toString().contains(".json") ? Json.file(file) : csv(file, options);

        assertThat(Flow.read(source, schema).toList())
                .hasSize(ROWS.get(file.getFileName().toString()));
        assertThat(source.plan(ScanRequest.all(schema.rowType())).ignoredColumns())
                .isEmpty();
    }

    private Shell.Result infer(Path file, Map<String, String> options) {
        String given = options.entrySet().stream()
                .map(option -> " " + option.getKey() + " " + option.getValue())
                .collect(Collectors.joining());
        return new Shell(folder).run("infer --package real" + given, file.toString());
    }

    /** Counts, as the user would, from the line that the error names to the end. */
    private static String linesFromFault(Path file, String error) throws IOException {
        int line = Integer.parseInt(
                LINE.matcher(error).results().findFirst().orElseThrow().group(1));
        return String.valueOf(
                Files.readAllLines(file, StandardCharsets.ISO_8859_1).size() - line + 1);
    }

    private static Csv csv(Path file, Map<String, String> options) {
        Csv csv = Csv.file(file);
        for (Map.Entry<String, String> option : options.entrySet()) {
            csv = switch (option.getKey()) {
                case "--charset" -> csv.charset(option.getValue());
                case "--skip-lines" -> csv.skipLines(Integer.parseInt(option.getValue()));
                case "--skip-last-lines" -> csv.skipLastLines(Integer.parseInt(option.getValue()));
                case "--no-header" -> csv.noHeader();
                default -> throw new AssertionError(option.getKey());
            };
        }
        return csv;
    }
}
