package dev.schemas.parquet;

import dev.schemas.dataset.Dataset;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormattedLocation;
import dev.schemas.file.Locations;
import dev.schemas.parquet.internal.ParquetFormat;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.WriteOptions;
import java.nio.file.Path;
import org.apache.parquet.format.CompressionCodec;

/**
 * Parquet files, to read or to write. Each option returns a changed copy.
 *
 * <pre>{@code
 * Flow.read(Parquet.file("orders/*.parquet"), ORDER).write(Parquet.file("all.parquet").compression(Codec.ZSTD));
 * }</pre>
 */
public final class Parquet implements FormattedLocation {
    /** The ways to compress the pages of a file that is written. */
    public enum Codec {
        UNCOMPRESSED,
        SNAPPY,
        GZIP,
        ZSTD
    }

    private final String location;
    private final ReadOptions reading;
    private final WriteOptions writing;

    private Parquet(String location, ReadOptions reading, WriteOptions writing) {
        this.location = location;
        this.reading = reading;
        this.writing = writing;
    }

    /** Names a file; for reading, a folder or a glob will do too. */
    public static Parquet file(String location) {
        return new Parquet(location, ReadOptions.DEFAULT, WriteOptions.DEFAULT);
    }

    /** Names exactly this file or folder, which is never taken as a glob. */
    public static Parquet file(Path path) {
        return file(Locations.of(path));
    }

    /** Names a folder of Parquet files, with partitions or without. For options, see {@link #asDataset}. */
    public static Dataset dataset(String location) {
        return file(location).asDataset();
    }

    /** Names a dataset's folder by its path. */
    public static Dataset dataset(Path path) {
        return file(path).asDataset();
    }

    /** Takes the location as a dataset's folder, whose files have these options. */
    public Dataset asDataset() {
        return Dataset.of(location, "parquet", format());
    }

    /** Sets how pages are compressed. The default is Snappy. */
    public Parquet compression(Codec codec) {
        return with(writing.withCodec(CompressionCodec.valueOf(codec.name())));
    }

    /** Sets the most rows in a row group. The default is 1,048,576. */
    public Parquet rowGroupRows(int rows) {
        return with(writing.withRowGroupRows(rows));
    }

    /**
     * Sets the compressed size at which a row group ends. The default is 64 MiB. A quarter of the job's memory budget
     * is the most that is used.
     */
    public Parquet rowGroupBytes(int bytes) {
        return with(writing.withRowGroupBytes(bytes));
    }

    /**
     * Writes each {@code Instant} as its clock time in UTC, which Hive shows alike in every zone. A timestamp that
     * Hive itself wrote is read in the same way: as the clock that Hive shows, taken as UTC.
     */
    public Parquet forHive() {
        return with(writing.withUtcClock()).with(reading.withUtcClock());
    }

    /**
     * Reads dates before 1582-10-15 in the Julian calendar if the file does not name its calendar. The files of Hive 2
     * and Spark 2 are recognized without this, unless another tool has written them again.
     */
    public Parquet legacyCalendar() {
        return with(reading.withLegacyCalendar());
    }

    /** Sets the largest page or footer that is read, as it is in memory. The default is 256 MiB. */
    public Parquet maxPageBytes(int bytes) {
        return with(reading.withMaxPageBytes(bytes));
    }

    /** Sets the largest value that is read. The default is 64 MiB. */
    public Parquet maxCellBytes(int bytes) {
        return with(reading.withMaxCellBytes(bytes));
    }

    /** Sets the most columns, nested ones included, that a file may have. The default is 50,000. */
    public Parquet maxColumns(int columns) {
        return with(reading.withMaxColumns(columns));
    }

    /** Sets how deep the lists, maps and structs of a file may nest. The default is 200. */
    public Parquet maxDepth(int levels) {
        return with(reading.withMaxDepth(levels));
    }

    @Override
    public FileFormat format() {
        return new ParquetFormat(reading, writing);
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public String toString() {
        return "Parquet.file(" + name() + ")";
    }

    private Parquet with(ReadOptions options) {
        return new Parquet(location, options, writing);
    }

    private Parquet with(WriteOptions options) {
        return new Parquet(location, reading, options);
    }
}
