package dev.schemas.dataset;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Node;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FileSource;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A folder of files, in folders such as {@code country=DE} if it is partitioned. It is both a source and a sink. Each
 * option returns a changed copy.
 *
 * <pre>{@code
 * orders.write(Parquet.dataset("warehouse/orders").replacePartitions());
 * }</pre>
 *
 * <p>A write is refused if rows are already there (in a partition that it writes), unless it says {@link #append},
 * {@link #replacePartitions} or {@link #replace}. One job writes at a time, and readers see all of its write or none.
 */
public final class Dataset implements Source, Sink {
    private final Target target;

    private Dataset(Target target) {
        this.target = target;
    }

    /** Names a dataset whose files end in {@code extension}, such as {@code parquet} or {@code csv.gz}. */
    public static Dataset of(String location, String extension) {
        return of(location, extension, Target.fileNamed(extension).format());
    }

    /** Does the same for a format with options. */
    public static Dataset of(String location, String extension, FileFormat format) {
        return new Dataset(new Target(location, extension, format, null, Mode.CREATE, 64, 256L << 20));
    }

    /** Partitions a write by these fields, outermost first, in place of those marked {@code @Partition}. */
    public Dataset partitionBy(String... fields) {
        return new Dataset(target.withKeys(List.of(fields)));
    }

    /** Does the same for a record's fields. */
    public Dataset partitionBy(Expr field, Expr... more) {
        return partitionBy(Stream.concat(Stream.of(field), Stream.of(more))
                .map(Dataset::nameOf)
                .toArray(String[]::new));
    }

    /** Adds to the rows that are there. */
    public Dataset append() {
        return new Dataset(target.withMode(Mode.APPEND));
    }

    /** Replaces each partition that the write has a row for, and keeps the others. */
    public Dataset replacePartitions() {
        return new Dataset(target.withMode(Mode.REPLACE_PARTITIONS));
    }

    /** Replaces all rows that are there. */
    public Dataset replace() {
        return new Dataset(target.withMode(Mode.REPLACE));
    }

    /** Compresses each file that is written as a whole, by an extension such as {@code gz}. */
    public Dataset compressed(String extension) {
        String both = target.file().extension() + "." + extension;
        if (Target.fileNamed(both).compression().isEmpty()) {
            throw new ValidationException(
                    "compressed: " + Messages.quote(extension) + " is not a compression's extension, such as gz");
        }
        return new Dataset(target.withExtension(both));
    }

    /**
     * Sets how many files one task writes at once. The default is 64, and a small memory budget lowers it. The rows of
     * further partitions wait on disk, so this does not change which files are made.
     */
    public Dataset maxOpenFiles(int files) {
        requirePositive("maxOpenFiles", files);
        return new Dataset(target.withLimits(files, target.fileBytes()));
    }

    /** Sets the size past which a partition's next file is begun. The default is 256 MiB. */
    public Dataset targetFileBytes(long bytes) {
        requirePositive("targetFileBytes", bytes);
        return new Dataset(target.withLimits(target.maxOpenFiles(), bytes));
    }

    @Override
    public String name() {
        return target.name();
    }

    @Override
    public RowType discover() throws IOException {
        return new FileSource(target.location(), target.format()).discover();
    }

    @Override
    public Scan plan(ScanRequest request) throws IOException {
        return new FileSource(target.location(), target.format()).plan(request);
    }

    @Override
    public void check(RowType rowType) throws IOException {
        Partitioning partitioning = Partitioning.of(target, rowType);
        target.format().checkWritable(target.file(), partitioning.stored());
        Contents.of(target, partitioning).checkColumns(target, partitioning);
    }

    @Override
    public DatasetStaging begin(RowType rowType) throws IOException {
        return DatasetWrite.begin(target, Partitioning.of(target, rowType));
    }

    @Override
    public String toString() {
        return name();
    }

    private static String nameOf(Expr field) {
        if (field.node() instanceof Node.FieldRef typed && typed.path().size() == 1) {
            return typed.path().get(0);
        }
        if (field.node() instanceof Node.NameRef named) {
            return named.name();
        }
        throw new ValidationException(
                "partitionBy takes a field of the row, not " + field + "; add it to the flow first");
    }

    private static void requirePositive(String option, long value) {
        if (value < 1) {
            throw new ValidationException(option + " must be at least 1, not " + value);
        }
    }
}
