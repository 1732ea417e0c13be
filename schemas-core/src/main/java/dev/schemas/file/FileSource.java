package dev.schemas.file;

import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.StreamStorage;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file, a folder's files or a glob's matches, one after the other.
 *
 * @param format the format of all files, or null to go by the extension of each
 */
public record FileSource(String location, @Nullable FileFormat format) implements Source {
    @Override
    public String name() {
        return location;
    }

    @Override
    public RowType discover() throws IOException {
        DataFile first = files().get(0);
        return formatOf(first).discover(first);
    }

    @Override
    public Scan plan(ScanRequest request) throws IOException {
        List<Scan> scans = new ArrayList<>();
        for (DataFile file : files()) {
            try {
                Scan scan = formatOf(file).plan(file, request);
                scans.add(file.storage() instanceof StreamStorage ? StreamStorage.readOnce(file.path(), scan) : scan);
            } catch (IOException e) {
                throw StorageException.at(file.path(), e);
            }
        }
        return Scan.concat(scans);
    }

    private List<DataFile> files() throws IOException {
        List<String> paths = Plugins.storage(location).list(location);
        if (paths.isEmpty()) {
            throw new ValidationException(location + ": no file is there; check the path");
        }
        return paths.stream().map(DataFile::new).toList();
    }

    private FileFormat formatOf(DataFile file) throws IOException {
        return format != null ? format : file.storedFormat();
    }
}
