package dev.schemas;

import dev.schemas.error.ValidationException;
import dev.schemas.file.FileSource;
import dev.schemas.file.Locations;
import dev.schemas.internal.job.RejectColumns;
import dev.schemas.internal.job.RejectSplit;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.io.Split;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows in a reject file, as a source. Mend them in its {@code raw} column, and read them with the schema that
 * rejected them. Immutable: each option returns a new value.
 */
public final class RejectFile implements Source {
    private final Source file;
    private final String source;
    private final @Nullable String step;

    private RejectFile(Source file, String source, @Nullable String step) {
        this.file = file;
        this.source = source;
        this.step = step;
    }

    /** Names a file that {@link Job#rejects(String)} wrote, or a glob of them. */
    public static RejectFile of(String location) {
        return of(new FileSource(location, null));
    }

    public static RejectFile of(Path path) {
        return of(Locations.of(path));
    }

    /** Reads what {@link Job#rejects(Sink)} wrote, such as a table. */
    public static RejectFile of(Source rejects) {
        return new RejectFile(rejects, "", null);
    }

    /** Takes only the rows whose {@code source} column contains this text, as for a job with several inputs. */
    public RejectFile source(String part) {
        return new RejectFile(file, part, step);
    }

    /** Takes only the rows whose {@code step} column is this, such as {@code read} or {@code map}. */
    public RejectFile step(String name) {
        return new RejectFile(file, source, name);
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public RowType discover() {
        throw new ValidationException(name() + ": mended rows are read with a schema; give the one that rejected them");
    }

    @Override
    public Scan plan(ScanRequest request) throws IOException {
        List<Split> splits = file.plan(ScanRequest.all(RejectColumns.TYPE)).splits().stream()
                .<Split>map(split -> new RejectSplit(split, request, source, step))
                .toList();
        return new Scan(splits, List.of(), List.of());
    }

    @Override
    public String toString() {
        return name();
    }
}
