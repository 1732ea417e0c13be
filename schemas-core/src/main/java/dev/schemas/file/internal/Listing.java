package dev.schemas.file.internal;

import dev.schemas.file.RemoteStorage;
import dev.schemas.file.Storage;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files of a location that are data.
 *
 * @param base the folder that the location spells out, with which each path starts
 */
public record Listing(String base, List<String> paths) {
    /** Marks a dataset that was written and has no rows, as in Hadoop and Spark. */
    public static final String WRITTEN = "_SUCCESS";

    private static final int ATTEMPTS = 5;

    /** Lists a location, less the files that an unfinished commit has added or has yet to delete. */
    public static Listing of(Storage storage, String location) throws IOException {
        String base = storage.base(location);
        List<String> paths = storage.list(location);
        // Whoever may read one remote file need not be allowed to look beside it.
        if (storage.folders().isEmpty() || (storage instanceof RemoteStorage && paths.equals(List.of(location)))) {
            return new Listing(base, paths);
        }
        // A listing made while a commit ends may hold half of it, with no journal left to say so.
        for (int attempt = 1; ; attempt++) {
            Set<String> hidden = hidden(storage, location, paths);
            List<String> shown = without(paths, hidden);
            List<String> again = storage.list(location);
            if (without(again, hidden).equals(shown) || attempt == ATTEMPTS) {
                return new Listing(base, shown);
            }
            paths = again;
        }
    }

    /** Returns the folder that a path is in: empty, or with a slash at its end. */
    public static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/', path.length() - 2) + 1);
    }

    /** Returns the partitions that a file is in, below the base, by key. */
    public Map<String, @Nullable String> partitionsOf(String path) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        String folder = folderOf(Urls.withoutSecrets(path));
        String start = Urls.withoutSecrets(base);
        for (String name : folder.substring(folder.startsWith(start) ? start.length() : folder.length())
                .split("/", -1)) {
            if (PartitionNames.isPartition(name)) {
                values.put(PartitionNames.key(name), PartitionNames.value(name));
            }
        }
        return values;
    }

    /** Returns the partitions that the base itself ends in. */
    Map<String, @Nullable String> speltOut() {
        return new Listing(rootOf(base), List.of()).partitionsOf(base + "file");
    }

    private static String rootOf(String folder) {
        String root = folder;
        while (isPartition(root)) {
            root = folderOf(root);
        }
        return root;
    }

    private static boolean isPartition(String folder) {
        return PartitionNames.isPartition(folder.substring(folderOf(folder).length()));
    }

    private static List<String> without(List<String> paths, Set<String> hidden) {
        return paths.stream().filter(path -> !hidden.contains(path)).toList();
    }

    private static Set<String> hidden(Storage storage, String location, List<String> paths) throws IOException {
        Set<String> roots = new HashSet<>();
        for (String path : paths) {
            String folder = folderOf(path);
            while (roots.add(folder) && isPartition(folder)) {
                folder = folderOf(folder);
            }
        }
        Set<String> hidden = new HashSet<>();
        List<String> journals =
                roots.stream().map(root -> new Journal(storage, root).path()).toList();
        for (String journal : storage.existing(location, journals)) {
            String root = folderOf(journal);
            new Journal(storage, root).read().forEach(file -> hidden.add(root + file));
        }
        return hidden;
    }
}
