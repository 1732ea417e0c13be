package dev.schemas.avro;

import dev.schemas.avro.internal.AvroFormat;
import dev.schemas.avro.internal.BlockCodec;
import dev.schemas.dataset.Dataset;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormattedLocation;
import dev.schemas.file.Locations;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.record.RecordSchema;
import java.nio.file.Path;

/** Avro container files, to read or to write. Each option returns a changed copy. */
public final class Avro implements FormattedLocation {
    /** The ways to compress the blocks of a file that is written. */
    public enum Codec {
        UNCOMPRESSED,
        DEFLATE,
        SNAPPY,
        ZSTD,
        BZIP2
    }

    private final String location;
    private final AvroFormat format;

    private Avro(String location, AvroFormat format) {
        this.location = location;
        this.format = format;
    }

    /** Names a file; for reading, a folder or a glob will do too. */
    public static Avro file(String location) {
        return new Avro(location, AvroFormat.DEFAULT);
    }

    /** Names exactly this file or folder, which is never taken as a glob. */
    public static Avro file(Path path) {
        return file(Locations.of(path));
    }

    /** Names a folder of Avro files, with partitions or without. For options, see {@link #asDataset}. */
    public static Dataset dataset(String location) {
        return file(location).asDataset();
    }

    /** Names a dataset's folder by its path. */
    public static Dataset dataset(Path path) {
        return file(path).asDataset();
    }

    /** Returns the conversions between a {@code @Schema} record and Avro's {@code GenericRecord}. */
    public static <T> AvroBridge<T> bridge(RecordSchema<T> schema) {
        return new AvroBridge<>(schema);
    }

    /** Takes the location as a dataset's folder, whose files have these options. */
    public Dataset asDataset() {
        return Dataset.of(location, "avro", format);
    }

    /** Sets how blocks are compressed. The default is Snappy. */
    public Avro compression(Codec codec) {
        return new Avro(location, new AvroFormat(format.limits(), BlockCodec.valueOf(codec.name())));
    }

    /** Sets the largest block or header that is read, as it is in memory. The default is 256 MiB. */
    public Avro maxBlockBytes(int bytes) {
        return with(format.limits().withMaxPageBytes(bytes));
    }

    /** Sets the largest value that is read. The default is 64 MiB. */
    public Avro maxCellBytes(int bytes) {
        return with(format.limits().withMaxCellBytes(bytes));
    }

    /** Sets the most columns, nested ones included, that a file may have. The default is 50,000. */
    public Avro maxColumns(int columns) {
        return with(format.limits().withMaxColumns(columns));
    }

    /** Sets how deep the arrays, maps and records of a file may nest. The default is 200. */
    public Avro maxDepth(int levels) {
        return with(format.limits().withMaxDepth(levels));
    }

    @Override
    public FileFormat format() {
        return format;
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public String toString() {
        return "Avro.file(" + name() + ")";
    }

    private Avro with(ReadOptions limits) {
        return new Avro(location, new AvroFormat(limits, format.codec()));
    }
}
