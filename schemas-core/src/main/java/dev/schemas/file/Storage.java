package dev.schemas.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A file system. Implementations are found with {@link ServiceLoader}, by the scheme of a location. In its paths, a
 * slash parts the names.
 */
public interface Storage {
    /** Returns the URI scheme that selects this storage. */
    String scheme();

    /**
     * Lists, in a fixed order, the files that a location means: itself, a folder's files, or a glob's matches. Names
     * that start with {@code .} or {@code _} are found only when spelt out.
     */
    List<String> list(String location) throws IOException;

    /**
     * Returns the folder that a location spells out, as the start of each path that {@link #list} gives for it. It is
     * empty or ends in a slash.
     */
    default String base(String location) throws IOException {
        return location.substring(0, location.lastIndexOf('/') + 1);
    }

    RandomInput open(String path) throws IOException;

    /** Reads a file from start to end. */
    InputStream stream(String path) throws IOException;

    /** Returns a file's length, for showing progress, or -1 if that is not known without reading it. */
    default long knownSize(String path) throws IOException {
        return -1;
    }

    /** Tells whether a file is at exactly this path. */
    default boolean exists(String path) throws IOException {
        return list(path).contains(path);
    }

    /** Returns a path at which to stage the replacement of {@code target}. Listings never show it. */
    String stagingPath(String target) throws IOException;

    /** Creates a staged file and its folders. Once the stream is closed, the bytes survive a crash. */
    OutputStream create(String staged, String target) throws IOException;

    /** Puts a staged file in the place of {@code target}, atomically, and makes the folders that it needs. */
    void publish(String staged, String target) throws IOException;

    /** Deletes a file if it exists. */
    void delete(String path) throws IOException;

    /** Returns what datasets need beyond single files, if this storage offers it. */
    default Optional<Folders> folders() {
        return Optional.empty();
    }
}
