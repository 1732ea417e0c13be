package dev.schemas.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.ServiceLoader;

/** A file system. Implementations are found with {@link ServiceLoader}, by the scheme of a location. */
public interface Storage {
    /** Returns the URI scheme that selects this storage. */
    String scheme();

    /**
     * Lists, in a fixed order, the files that a location means: itself, a folder's files, or a glob's matches. Names
     * that start with {@code .} or {@code _} are found only when spelt out.
     */
    List<String> list(String location) throws IOException;

    RandomInput open(String path) throws IOException;

    /** Reads a file from start to end. */
    InputStream stream(String path) throws IOException;

    /** Returns a path at which to stage the replacement of {@code target}. Listings never show it. */
    String stagingPath(String target) throws IOException;

    /** Creates a staged file and its folders. Once the stream is closed, the bytes survive a crash. */
    OutputStream create(String staged, String target) throws IOException;

    /** Puts a staged file in the place of {@code target}, atomically. */
    void publish(String staged, String target) throws IOException;

    /** Deletes a file if it exists. */
    void delete(String path) throws IOException;
}
