package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.ValidationException;
import dev.schemas.file.Locations;
import java.lang.ref.WeakReference;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Converts between locations and the paths of other file systems. A location is {@code nio:}, the URI of a root, and
 * names. The prefix may be left out where no other storage has the scheme.
 */
public final class NioPaths {
    private static final String PREFIX = "nio:";
    private static final Pattern ROOT = Pattern.compile("(?:nio:)?(?:jar:.*?!|[^:]*:(?://[^/]*)?)");

    /** A provider need not find its open file systems by URI, and the JDK's own for zip files does not. */
    private static final Map<String, Root> SEEN = new ConcurrentHashMap<>();

    private record Root(WeakReference<FileSystem> system, String path) {}

    private NioPaths() {}

    public static boolean isInstalled(String scheme) {
        return FileSystemProvider.installedProviders().stream()
                .anyMatch(provider -> provider.getScheme().equalsIgnoreCase(scheme));
    }

    static String locationOf(Path path) {
        Path whole = path.toAbsolutePath().normalize();
        Path root = requireNonNull(whole.getRoot());
        StringBuilder location =
                new StringBuilder(PREFIX + root.toUri().toString().replaceFirst("/\\z", ""));
        SEEN.values().removeIf(seen -> seen.system().get() == null);
        SEEN.put(location.toString(), new Root(new WeakReference<>(path.getFileSystem()), root.toString()));
        whole.forEach(name -> location.append('/').append(nameOf(name)));
        return location.toString();
    }

    /** Object stores end the names of folders in a slash. */
    static String nameOf(Path path) {
        return requireNonNull(path.getFileName()).toString().replaceFirst("/\\z", "");
    }

    static String rootOf(String location) {
        Matcher root = ROOT.matcher(location);
        return SEEN.keySet().stream()
                .filter(seen -> (location + "/").startsWith(seen + "/"))
                .max(Comparator.comparing(String::length))
                .orElse(root.lookingAt() ? root.group() : location);
    }

    static Path pathOf(String location) {
        String root = rootOf(location);
        Path path = find(root);
        for (String name : location.substring(root.length()).split("/", -1)) {
            path = name.isEmpty() ? path : path.resolve(name);
        }
        return path;
    }

    private static Path find(String root) {
        Root seen = SEEN.get(root);
        FileSystem system = seen == null ? null : seen.system().get();
        if (seen != null && system != null && system.isOpen()) {
            return system.getPath(seen.path());
        }
        try {
            return Path.of(LocalPaths.uriOf(root.replaceFirst("^" + PREFIX, "") + "/"));
        } catch (FileSystemNotFoundException | IllegalArgumentException e) {
            throw new ValidationException(Locations.withoutSecrets(root.replaceFirst("^" + PREFIX, ""))
                    + ": this file system is not open in this process; open it, and keep it open until the job ends");
        }
    }
}
