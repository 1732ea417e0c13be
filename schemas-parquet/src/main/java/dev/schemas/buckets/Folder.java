package dev.schemas.buckets;

import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.Folders;
import dev.schemas.file.Locations;
import dev.schemas.file.Storage;
import dev.schemas.file.internal.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;

/** The place of a set of buckets. */
record Folder(String location) implements Serializable {
    /** Names the folder in messages. */
    String name() {
        return Locations.withoutSecrets(location);
    }

    Storage storage() {
        return new DataFile(location).storage();
    }

    /** Returns the path of a file below the folder. */
    String path(String file) {
        return location.endsWith("/") ? location + file : location + "/" + file;
    }

    boolean hasManifest() throws IOException {
        return storage().folders().isPresent()
                && !storage().exists(location)
                && storage().exists(path(Manifest.FILE));
    }

    /** Returns the committed data files, by their paths below the folder. */
    Map<String, DataFile> files() throws IOException {
        Listing listing = Listing.of(storage(), location);
        Map<String, DataFile> files = new TreeMap<>();
        for (String path : listing.paths()) {
            files.put(path.substring(listing.base().length()), new DataFile(path));
        }
        return files;
    }

    /** Keeps other writers of buckets out until both the files and their manifest are in place. */
    Closeable lock() throws IOException {
        Folders folders = storage()
                .folders()
                .orElseThrow(() -> new ValidationException(name() + ": buckets need a folder; name one"));
        return folders.lock(folders.writable(location) + ".schemas-buckets-lock")
                .orElseThrow(() -> new StorageException(
                        name() + ": another job is writing these buckets; run this one when it has ended"));
    }
}
