package dev.schemas.file;

import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.Lease;
import dev.schemas.file.internal.Leftovers;
import dev.schemas.file.internal.Listing;
import dev.schemas.file.internal.LocalPaths;
import dev.schemas.file.internal.RemoteGlob;
import java.io.IOException;
import java.util.Optional;

/**
 * A remote storage that also takes files and datasets. Its locks are small files, so a listing must show every file
 * that was closed before it began, with the time of its last change.
 */
public abstract class WritableRemoteStorage extends RemoteStorage implements Folders {
    protected WritableRemoteStorage() {}

    @Override
    public String stagingPath(String target) throws IOException {
        RemoteGlob place = place(target);
        if (target.endsWith("/") || place.isFolder()) {
            throw new ValidationException(
                    target + ": this is a folder; name a file to write, or a dataset as in Parquet.dataset(location)");
        }
        return Listing.folderOf(target) + Leftovers.newName();
    }

    @Override
    public Optional<Folders> folders() {
        return Optional.of(this);
    }

    @Override
    public String writable(String location) throws IOException {
        if (place(location).isFile()) {
            throw new ValidationException(location + ": this is not a folder; name another place to write");
        }
        return location.replaceFirst("/*\\z", "/");
    }

    @Override
    public Optional<Lock> lock(String path) throws IOException {
        return Lease.take(this, path);
    }

    private RemoteGlob place(String location) throws IOException {
        RemoteGlob glob = RemoteGlob.of(this, location);
        LocalPaths.requireNoWildcard(location, glob.pattern());
        return glob;
    }
}
