package dev.schemas.testing;

import static dev.schemas.testing.Trial.NOTES;
import static dev.schemas.testing.Trial.notes;
import static dev.schemas.testing.Trial.require;
import static dev.schemas.testing.Trial.requireFailure;
import static dev.schemas.testing.Trial.requireSame;
import static dev.schemas.testing.Trial.requireWords;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.dataset.Dataset;
import dev.schemas.error.DataException;
import dev.schemas.error.SchemasException;
import dev.schemas.file.Compression;
import dev.schemas.file.FileSink;
import dev.schemas.file.FileSource;
import dev.schemas.file.Locations;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;

/** A format works with threads, streams and compression, and fails cleanly. */
final class FileChecks {
    static final List<Clause> ALL = List.of(
            new Clause("rows do not depend on threads, and plans can be serialized", FileChecks::threads),
            new Clause("streams are written and read with or without a schema", FileChecks::streams),
            new Clause("a compressed file reads back, and one that is cut off says so", FileChecks::compression),
            new Clause("a damaged file gives rows or an error that names it", FileChecks::damage),
            new Clause("a failed write leaves the old rows and nothing else", FileChecks::failedWrite),
            new Clause("a file is replaced by a job that reads it", FileChecks::inPlace));

    private FileChecks() {}

    private static void threads(Trial trial) throws IOException {
        List<Row> rows = notes(10_000);
        Flow<Row> flow = Flow.of(NOTES, rows);
        Job.create()
                .threads(1)
                .write(flow, (Sink) copy(FileSink.of(trial.file("1"))))
                .run();
        Job.create().threads(4).write(flow, trial.file("4")).run();
        for (String file : List.of(trial.file("1"), trial.file("4"))) {
            Source source = (Source) copy(new FileSource(file, null));
            require(!((Scan) copy(source.plan(ScanRequest.all(NOTES)))).splits().isEmpty(), "the plan has no splits");
            requireSame(Flow.read(source, NOTES).toList(), rows, file);
        }
    }

    private static Object copy(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        try {
            return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    private static void streams(Trial trial) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Flow.of(NOTES, notes(3000)).write(Locations.of(out, trial.extension()));
        Flow<Row> typed =
                Flow.read(Locations.of(new ByteArrayInputStream(out.toByteArray()), trial.extension()), NOTES);
        Flow<Row> found = Flow.read(Locations.of(new ByteArrayInputStream(out.toByteArray()), trial.extension()));
        // A stream is known for only as long as its location is held, which these flows must do.
        System.gc();
        requireSame(typed.toList(), notes(3000), "a stream");
        requireSame(
                found.as(NOTES.map(field -> field.withNullable(true))).toList(),
                notes(3000),
                "a stream with no schema");
    }

    /** A format that compresses by itself refuses these names instead. */
    private static void compression(Trial trial) throws IOException {
        List<Row> rows = notes(3000);
        for (Compression compression : ServiceLoader.load(Compression.class)) {
            String suffix = "." + compression.extension();
            String file = trial.file("a") + suffix;
            if (!trial.subject().accepts(NOTES, suffix)) {
                continue;
            }
            Flow.of(NOTES, rows).write(file);
            requireSame(Flow.read(file, NOTES).toList(), rows, file);
            byte[] whole = Files.readAllBytes(Path.of(file));
            Files.write(Path.of(file), Arrays.copyOf(whole, whole.length / 2));
            requireFailure(
                    "reading half a file", () -> Flow.read(file, NOTES).count(), DataException.class, file, "cut off");
            Files.writeString(Path.of(file), "id,note\n1,plain\n".repeat(20));
            requireFailure(
                    "reading a file that is not compressed",
                    () -> Flow.read(file).count(),
                    DataException.class,
                    file,
                    "is not " + suffix);
        }
    }

    private static void damage(Trial trial) throws IOException {
        String file = trial.write("a", NOTES, notes(40));
        byte[] whole = Files.readAllBytes(Path.of(file));
        Random random = new Random(1);
        int errors = 0;
        for (int round = 0; round < 4 * trial.subject().seeds() + 20; round++) {
            byte[] damaged = Arrays.copyOf(whole, round % 4 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Files.write(Path.of(file), damaged);
            try {
                Flow.read(file, NOTES).toList();
            } catch (SchemasException e) {
                requireWords(e, file);
                errors++;
            }
        }
        require(errors > 0, "no damage was noticed");
    }

    private static void failedWrite(Trial trial) throws IOException {
        Dataset dataset = Dataset.of(trial.folder() + "/set", trial.extension()).replace();
        Flow.of(NOTES, notes(3)).write(dataset);
        String file = trial.write("a", NOTES, notes(3));
        List<Path> before = trial.tree();
        Flow<Row> failing = Flow.of(NOTES, notes(10_000)).filter(row -> 1 / (row.getLong("id") - 9000) < 5);
        for (Sink sink : List.of(
                FileSink.of(file),
                FileSink.of(trial.file("new/b")),
                dataset,
                Dataset.of(trial.folder() + "/new/set", trial.extension()))) {
            requireFailure("a job that divides by zero", () -> failing.write(sink), DataException.class);
            requireSame(trial.tree(), before, "the files after a failed write to " + sink.name());
        }
        requireSame(Flow.read(file, NOTES).toList(), notes(3), file);
        requireSame(Flow.read(dataset, NOTES).toList(), notes(3), dataset.name());
    }

    private static void inPlace(Trial trial) {
        String file = trial.write("a", NOTES, notes(5000));
        Flow.read(file, NOTES).filter(Exprs.col("id").lt(10)).write(file);
        requireSame(Flow.read(file, NOTES).toList(), notes(10), file);
    }
}
