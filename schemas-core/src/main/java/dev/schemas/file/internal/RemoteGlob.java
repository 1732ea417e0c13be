package dev.schemas.file.internal;

import dev.schemas.file.RemoteStorage;
import dev.schemas.file.RemoteStorage.Entry;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * A remote location, as what it spells out and a pattern below that. A name that exists as it is written is never a
 * pattern.
 *
 * @param start what is spelt out, or null if it is not there
 */
public record RemoteGlob(
        RemoteStorage storage, String location, @Nullable Entry start, String pattern) {
    public static RemoteGlob of(RemoteStorage storage, String location) throws IOException {
        int root = storage.root(location).length();
        Matcher wildcard = LocalPaths.WILDCARD.matcher(location).region(root, location.length());
        while (wildcard.find()) {
            int end = location.indexOf('/', wildcard.start());
            if (storage.find(end < 0 ? location : location.substring(0, end)).isEmpty()) {
                int cut = Math.max(root, location.lastIndexOf('/', wildcard.start()));
                String pattern = location.substring(cut).replaceFirst("^/", "");
                return new RemoteGlob(storage, location, folder(location.substring(0, cut)), pattern);
            }
        }
        String names = location.substring(root).replaceFirst("/+\\z", "");
        String path = location.substring(0, root) + names;
        Entry start = names.isEmpty() ? folder(path) : storage.find(path).orElse(null);
        return new RemoteGlob(storage, location, start, "");
    }

    static Entry folder(String path) {
        return new Entry(path, true, Instant.EPOCH);
    }

    public boolean isFolder() {
        return pattern.isEmpty() && start != null && start.folder();
    }

    public boolean isFile() {
        return start != null && !start.folder();
    }

    public String base() {
        return start != null && start.folder() ? start.path() + "/" : Listing.folderOf(location);
    }

    /** Returns what the path of every match starts with. */
    public String prefix() {
        return base() + pattern.split("[*?\\[{/\\\\]", 2)[0];
    }

    public List<String> files() throws IOException {
        if (start == null) {
            return List.of();
        }
        Optional<List<Entry>> all = start.folder() ? storage.startingWith(prefix()) : Optional.empty();
        return new RemoteWalk(storage, base(), all.orElse(null)).files(start, pattern);
    }
}
