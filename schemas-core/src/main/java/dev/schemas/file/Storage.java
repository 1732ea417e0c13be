package dev.schemas.file;

import dev.schemas.error.ValidationException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A file system. Implementations are found with {@link ServiceLoader}, by the scheme of a location. In its paths, a
 * slash parts the names.
 */
public interface Storage {
    /** Returns the URI scheme that selects this storage. */
    String scheme();

    /** Says what the storage needs that is not on the class path, if anything. Its locations are then refused. */
    default Optional<String> lack() {
        return Optional.empty();
    }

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

    /** Returns a path that means the same in a process with another working folder. */
    default String absolute(String path) {
        return path;
    }

    /** Opens a file for reading at any position. */
    RandomInput open(String path) throws IOException;

    /** Tells whether {@link #open} never copies a file, so that many tasks may each read a part of one. */
    default boolean readsRanges() {
        return false;
    }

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

    /** Returns those of these paths at which there is a file. They lie in or above what {@code location} means. */
    default List<String> existing(String location, Collection<String> paths) throws IOException {
        List<String> found = new ArrayList<>();
        for (String path : paths) {
            if (exists(path)) {
                found.add(path);
            }
        }
        return found;
    }

    /**
     * Returns a path at which to stage the replacement of {@code target}. Listings never show it. A storage that can be
     * written overrides this method and the next three.
     */
    default String stagingPath(String target) throws IOException {
        throw readOnly(target);
    }

    /**
     * Creates a staged file and its folders. Once the stream is closed, the bytes survive a crash. The stream may be
     * {@link Abandonable}.
     */
    default OutputStream create(String staged, String target) throws IOException {
        throw readOnly(target);
    }

    /** Puts a staged file in the place of {@code target}, atomically, and makes the folders that it needs. */
    default void publish(String staged, String target) throws IOException {
        throw readOnly(target);
    }

    /** Deletes a file if it exists. */
    default void delete(String path) throws IOException {
        throw readOnly(path);
    }

    /**
     * Returns the write of one file that this process both stages and publishes. It goes through {@code staged}, unless
     * the storage has a cheaper way to hold a file back.
     */
    default Draft draft(String staged, String target) {
        return new Draft() {
            @Override
            public OutputStream create() throws IOException {
                return Storage.this.create(staged, target);
            }

            @Override
            public void publish() throws IOException {
                Storage.this.publish(staged, target);
            }

            @Override
            public void discard() throws IOException {
                delete(staged);
            }
        };
    }

    /** Publishes the staged file of each target, in any order. It may leave the staged files for the caller to delete. */
    default void publishEach(Map<String, String> stagedByTarget) throws IOException {
        for (Map.Entry<String, String> file : stagedByTarget.entrySet()) {
            publish(file.getValue(), file.getKey());
        }
    }

    /** Deletes those of these files that exist, in any order. */
    default void deleteEach(List<String> paths) throws IOException {
        for (String path : paths) {
            delete(path);
        }
    }

    /** Returns what datasets need beyond single files, if this storage offers it. */
    default Optional<Folders> folders() {
        return Optional.empty();
    }

    private ValidationException readOnly(String location) {
        return new ValidationException(
                Locations.withoutSecrets(location) + ": " + scheme() + ": locations can only be read; write to a path");
    }

    /** A stream from {@link #create} that has work to spare if its file is not wanted. */
    interface Abandonable {
        /** Says that the file is unfinished, so that closing need not keep it. After closing, it does nothing. */
        void abandon();
    }
}
