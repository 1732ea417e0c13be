package dev.schemas.buckets;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.Locations;
import dev.schemas.parquet.Parquet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A folder of Parquet files in which a hash of each row's key says which bucket holds the row. A {@link BucketJoin} joins
 * such folders one bucket at a time.
 *
 * <pre>{@code
 * orders.write(Buckets.sink("buckets/orders", 64).by("customer_id"));
 * }</pre>
 *
 * <p>An instance stands for the files that were there when it was opened. Once they are replaced, reading it fails.
 */
public final class Buckets {
    private final String name;
    private final Manifest manifest;
    private final List<List<DataFile>> files = new ArrayList<>();

    private Buckets(String name, Manifest manifest, Map<String, DataFile> found) {
        this.name = name;
        this.manifest = manifest;
        for (int bucket = 0; bucket < manifest.count(); bucket++) {
            files.add(new ArrayList<>());
        }
        found.forEach((path, file) -> files.get(Manifest.bucketOf(path)).add(file));
    }

    /** Returns a sink that spreads rows over {@code count} buckets, from 1 to 1,024. */
    public static BucketSink sink(String location, int count) {
        return new BucketSink(
                new Folder(location), count, List.of(), Parquet.file(location).format(), false);
    }

    /** Tells whether a location is a folder with a manifest of buckets. */
    public static boolean existAt(String location) {
        try {
            return new Folder(location).hasManifest();
        } catch (IOException e) {
            throw StorageException.at(Locations.withoutSecrets(location), e);
        }
    }

    /**
     * Reads a folder's manifest.
     *
     * @throws ValidationException if there is none, or its version is unknown
     * @throws DataException if it is damaged, or lists other files than the folder holds
     */
    public static Buckets open(String location) {
        Folder folder = new Folder(location);
        if (!existAt(location)) {
            throw new ValidationException(folder.name() + ": no " + Manifest.FILE
                    + " is there; check the path, or partition the data into buckets first");
        }
        try {
            Manifest manifest = Manifest.read(folder.storage(), folder.path(Manifest.FILE));
            Map<String, DataFile> found = folder.files();
            if (!found.keySet().equals(Set.copyOf(manifest.files()))) {
                throw new DataException(folder.name() + ": the folder's files are not those that " + Manifest.FILE
                        + " lists, since they were changed or a write has not ended; partition the data again");
            }
            return new Buckets(folder.name(), manifest, found);
        } catch (IOException e) {
            throw StorageException.at(Locations.withoutSecrets(location), e);
        }
    }

    /** Returns the number of buckets. */
    public int count() {
        return manifest.count();
    }

    /** Returns the columns of the key. */
    public List<String> keys() {
        return manifest.keys();
    }

    /** Returns all rows, bucket after bucket. */
    public Flow<Row> rows() {
        return rows(0, 1);
    }

    @Override
    public String toString() {
        return name;
    }

    /** Returns the rows whose hash leaves {@code part} when divided by {@code parts}, a divisor of the count. */
    Flow<Row> rows(int part, int parts) {
        List<DataFile> chosen = new ArrayList<>();
        for (int bucket = part; bucket < count(); bucket += parts) {
            chosen.addAll(files.get(bucket));
        }
        String label = parts == 1 ? name : name + " (part " + (part + 1) + " of " + parts + ")";
        return Flow.read(new BucketFiles(label, manifest.rowType(), chosen), manifest.rowType());
    }

    boolean hasKnownHash() {
        return manifest.hash().equals(KeyHash.NAME);
    }
}
