package dev.schemas.file;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** What a {@link Storage} offers so that datasets can be written to it. */
public interface Folders {
    /**
     * Checks, changing nothing, that a location can be a folder to write in.
     *
     * @return the start of the paths of its files, which ends in a slash
     * @throws dev.schemas.error.ValidationException if it is a file or a glob
     */
    String writable(String location) throws IOException;

    /**
     * Takes the lock that the file at {@code path} stands for, against all threads and processes. The end of the process
     * frees it, at once or after a while. Closing it also removes the file, and
     * those folders made for it that are empty.
     *
     * @return the lock, or nothing if another holds it
     */
    Optional<Lock> lock(String path) throws IOException;

    /** Deletes a folder and all that is in it, if it exists. */
    void deleteAll(String folder) throws IOException;

    /** Deletes a folder if it is empty. */
    void deleteIfEmpty(String folder) throws IOException;

    /** A lock that is held until it is closed, unless it lapses. */
    interface Lock extends Closeable {
        /** Fails if the lock has lapsed, and otherwise keeps it for a good while. */
        default void confirm() throws IOException {}
    }
}
