package dev.schemas.file;

import dev.schemas.file.internal.RemoteGlob;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A storage whose paths are a root, such as {@code s3://bucket}, and then names in which nothing is escaped. It needs
 * only to look up a path and to list a folder: globs and hidden names then work as they do for local files.
 */
public abstract class RemoteStorage implements Storage {
    private static final Pattern ROOT = Pattern.compile("[^:]*:(//[^/]*)?");

    /**
     * A file or a folder.
     *
     * @param path starts as the path that was asked for does, and does not end in a slash
     */
    public record Entry(String path, boolean folder, Instant modified) {
        public String name() {
            return path.substring(path.lastIndexOf('/') + 1);
        }
    }

    protected RemoteStorage() {}

    /** Looks up a path that does not end in a slash. */
    public abstract Optional<Entry> find(String path) throws IOException;

    /** Lists all that is directly in a folder, whose path ends in a slash. A folder that is not there is empty. */
    public abstract List<Entry> children(String folder) throws IOException;

    /** Lists the files, at any depth, whose paths start with {@code prefix}, if that is cheaper than folder by folder. */
    public Optional<List<Entry>> startingWith(String prefix) throws IOException {
        return Optional.empty();
    }

    /** Returns the start of a location, up to the slash before its first name. */
    public String root(String location) throws IOException {
        Matcher root = ROOT.matcher(location);
        return root.lookingAt() ? root.group() : "";
    }

    @Override
    public List<String> list(String location) throws IOException {
        return RemoteGlob.of(this, location).files();
    }

    @Override
    public String base(String location) throws IOException {
        return RemoteGlob.of(this, location).base();
    }

    /** Returns what the path of every file that a location means starts with. */
    protected final String prefix(String location) throws IOException {
        return RemoteGlob.of(this, location).prefix();
    }

    @Override
    public boolean exists(String path) throws IOException {
        return !path.endsWith("/")
                && find(path).filter(entry -> !entry.folder()).isPresent();
    }
}
