package dev.schemas.buckets;

import dev.schemas.dataset.Dataset;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.FileFormat;
import dev.schemas.io.Sink;
import dev.schemas.io.Staging;
import dev.schemas.parquet.Parquet;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes rows into buckets. Begin with {@link Buckets#sink}. Each option returns a changed copy. */
public final class BucketSink implements Sink {
    private final Folder folder;
    private final int count;
    private final List<String> keys;
    private final FileFormat format;
    private final boolean replacing;

    BucketSink(Folder folder, int count, List<String> keys, FileFormat format, boolean replacing) {
        if (count < 1 || count > Manifest.MAX_COUNT) {
            throw new ValidationException(
                    "the number of buckets must be from 1 to " + Manifest.MAX_COUNT + ", not " + count);
        }
        this.folder = folder;
        this.count = count;
        this.keys = keys;
        this.format = format;
        this.replacing = replacing;
    }

    /** Names the columns of the key. The default is the first column. */
    public BucketSink by(String... columns) {
        return new BucketSink(folder, count, List.of(columns), format, replacing);
    }

    /** Replaces the rows that are in the folder. Without this, such a folder is refused. */
    public BucketSink replace() {
        return new BucketSink(folder, count, keys, format, true);
    }

    /** Writes the files with the options of another, such as its compression. Its location is not used. */
    public BucketSink like(Parquet options) {
        return new BucketSink(folder, count, keys, options.format(), replacing);
    }

    @Override
    public String name() {
        return folder.name();
    }

    @Override
    public void check(RowType rowType) throws IOException {
        keysOf(rowType);
        dataset().check(withBucket(rowType));
        requireWritable();
    }

    @Override
    public Staging begin(RowType rowType) throws IOException {
        List<Integer> found = keysOf(rowType);
        Closeable lock = folder.lock();
        try {
            requireWritable();
            return new BucketWrite(folder, count, rowType, found, dataset().begin(withBucket(rowType)), lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    @Override
    public String toString() {
        return name();
    }

    private Dataset dataset() {
        return Dataset.of(folder.location(), "parquet", format)
                .partitionBy(Manifest.COLUMN)
                .replace();
    }

    private void requireWritable() throws IOException {
        if (!replacing && !folder.files().isEmpty()) {
            throw new ValidationException(name() + ": the folder already holds rows; say replace()");
        }
    }

    private List<Integer> keysOf(RowType rowType) {
        List<Integer> found = KeyColumns.find(name(), rowType, keys);
        for (int key : found) {
            Field field = rowType.field(key);
            if (!KeyHash.takes(field.type())) {
                throw new ValidationException(name() + ": " + Messages.quote(field.column())
                        + " cannot be a key of buckets, as it is " + field.type() + "; convert it, or choose another");
            }
        }
        return found;
    }

    private RowType withBucket(RowType rowType) {
        if (rowType.columns().contains(Manifest.COLUMN)) {
            throw new ValidationException(name() + ": the column " + Messages.quote(Manifest.COLUMN)
                    + " would clash with the names of the buckets; rename or remove it");
        }
        List<Field> fields = new ArrayList<>(rowType.fields());
        fields.add(Field.required(Manifest.COLUMN, Scalar.INT32));
        return new RowType(fields);
    }
}
