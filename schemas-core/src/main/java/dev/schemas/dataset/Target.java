package dev.schemas.dataset;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.Folders;
import dev.schemas.file.Locations;
import dev.schemas.file.Storage;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's place and options.
 *
 * @param keys the names of the partition fields, or null for those that the row type marks
 */
record Target(
        String location,
        String extension,
        FileFormat format,
        @Nullable List<String> keys,
        Mode mode,
        int maxOpenFiles,
        long fileBytes)
        implements Serializable {
    Target {
        if (!extension.matches("\\w+(\\.\\w+)*")) {
            throw new ValidationException(
                    Messages.quote(extension) + " is not an extension, such as parquet or csv.gz");
        }
    }

    static DataFile fileNamed(String extension) {
        return new DataFile("part." + extension);
    }

    /** Returns a file such as the dataset holds, for its format and compression to go by. */
    DataFile file() {
        return new DataFile(location + "/" + fileNamed(extension));
    }

    String name() {
        return Locations.withoutSecrets(location);
    }

    Storage storage() {
        return new DataFile(location).storage();
    }

    Folders folders() {
        return storage()
                .folders()
                .orElseThrow(() -> new ValidationException(name() + ": a dataset needs a folder, and "
                        + storage().scheme() + ": locations have none; write a single file"));
    }

    Target withKeys(List<String> keys) {
        return new Target(location, extension, format, keys, mode, maxOpenFiles, fileBytes);
    }

    Target withMode(Mode mode) {
        return new Target(location, extension, format, keys, mode, maxOpenFiles, fileBytes);
    }

    Target withExtension(String extension) {
        return new Target(location, extension, format, keys, mode, maxOpenFiles, fileBytes);
    }

    Target withLimits(int maxOpenFiles, long fileBytes) {
        return new Target(location, extension, format, keys, mode, maxOpenFiles, fileBytes);
    }
}
