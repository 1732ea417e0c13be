package dev.schemas.parquet.internal.layout;

import dev.schemas.error.ValidationException;
import java.io.Serializable;
import org.apache.parquet.format.CompressionCodec;

/**
 * The options of {@code Parquet} that concern writing.
 *
 * @param utcClock whether instants are marked as clock times, not as adjusted to UTC
 */
public record WriteOptions(CompressionCodec codec, int rowGroupRows, int rowGroupBytes, boolean utcClock)
        implements Serializable {
    public static final WriteOptions DEFAULT = new WriteOptions(CompressionCodec.SNAPPY, 1 << 20, 64 << 20, false);

    public WriteOptions {
        if (rowGroupRows < 1 || rowGroupBytes < 1) {
            throw new ValidationException("the rows and bytes of a row group must be above zero");
        }
    }

    public WriteOptions withCodec(CompressionCodec codec) {
        return new WriteOptions(codec, rowGroupRows, rowGroupBytes, utcClock);
    }

    public WriteOptions withRowGroupRows(int rows) {
        return new WriteOptions(codec, rows, rowGroupBytes, utcClock);
    }

    public WriteOptions withRowGroupBytes(int bytes) {
        return new WriteOptions(codec, rowGroupRows, bytes, utcClock);
    }

    public WriteOptions withUtcClock() {
        return new WriteOptions(codec, rowGroupRows, rowGroupBytes, true);
    }
}
