package dev.schemas.file;

import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.CommonType;
import dev.schemas.file.internal.Listing;
import dev.schemas.file.internal.PartitionKeys;
import dev.schemas.file.internal.PartitionScans;
import dev.schemas.file.internal.StreamStorage;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file, a folder's files or a glob's matches, one after the other. Folders named as Hive names partitions
 * ({@code country=DE}) fill the fields of those names, and are not read if a filter rules them out.
 *
 * @param format the format of all files, or null to go by the extension of each
 */
public record FileSource(String location, @Nullable FileFormat format) implements Source {
    @Override
    public String name() {
        return Locations.withoutSecrets(location);
    }

    @Override
    public String toString() {
        return name();
    }

    /** Finds the row type that holds the rows of all the files. */
    @Override
    public RowType discover() throws IOException {
        Listing listing = list();
        if (listing.paths().isEmpty()) {
            throw new ValidationException(name() + ": the dataset is empty, so its fields are unknown; give a schema");
        }
        Map<FileFormat, List<DataFile>> byFormat = new LinkedHashMap<>();
        for (String path : listing.paths()) {
            DataFile file = new DataFile(path);
            byFormat.computeIfAbsent(formatOf(file), absent -> new ArrayList<>())
                    .add(file);
        }
        CommonType common = new CommonType();
        for (Map.Entry<FileFormat, List<DataFile>> files : byFormat.entrySet()) {
            common.add(files.getValue().get(0).path(), files.getKey().discover(files.getValue()));
        }
        return PartitionKeys.addTo(common.rowType(), listing);
    }

    @Override
    public Scan plan(ScanRequest request) throws IOException {
        Listing listing = list();
        PartitionScans planner = new PartitionScans(listing, request);
        List<Scan> scans = new ArrayList<>();
        for (String path : listing.paths()) {
            DataFile file = new DataFile(path);
            try {
                Scan scan = planner.plan(file, this::formatOf);
                scans.add(file.storage() instanceof StreamStorage ? StreamStorage.readOnce(path, scan) : scan);
            } catch (IOException e) {
                throw StorageException.at(file.path(), e);
            }
        }
        return Scan.concat(scans);
    }

    private Listing list() throws IOException {
        Storage storage = Plugins.storage(location);
        Listing listing = Listing.of(storage, location);
        if (listing.paths().isEmpty()
                && !(storage.folders().isPresent()
                        && storage.exists(location.replaceFirst("/*\\z", "/") + Listing.WRITTEN))) {
            throw new ValidationException(name() + ": no file is there; check the path");
        }
        return listing;
    }

    private FileFormat formatOf(DataFile file) throws IOException {
        return format != null ? format : file.storedFormat();
    }
}
