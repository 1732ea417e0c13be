package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.file.RemoteStorage;
import dev.schemas.file.WritableRemoteStorage;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Names staged files, and removes those that killed runs left behind. */
public final class Leftovers {
    private static final Pattern NAME = Pattern.compile("\\.schemas-[0-9a-f-]{36}\\.tmp");
    /** A younger file may belong to a job that is still staging its other sinks. */
    public static final Duration AGE = Duration.ofDays(7);

    private static final int MOST_REMEMBERED = 10_000;
    /** Writing many files into one folder must not list it each time. */
    private static final Set<Object> SWEPT = ConcurrentHashMap.newKeySet();

    private Leftovers() {}

    static Path newFileIn(Path folder) {
        return folder.resolve(newName());
    }

    public static String newName() {
        return ".schemas-" + UUID.randomUUID() + ".tmp";
    }

    static void sweepBeside(Path file) {
        // The attempts of a shared write are files in a staged folder.
        Path above = requireNonNull(file.getParent());
        Path staged = above.getParent() != null && isStaged(above) ? above : file;
        Path folder = requireNonNull(staged.getParent());

        if (!isStaged(staged) || !isFirstVisit(folder)) {
            return;
        }
        Instant limit = Instant.now().minus(AGE);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, Leftovers::isStaged)) {
            for (Path left : files) {
                if (Files.getLastModifiedTime(left).toInstant().isBefore(limit)) {
                    new LocalFolders().deleteAll(LocalPaths.textOf(left));
                }
            }
        } catch (IOException | DirectoryIteratorException notOurs) {
            // Another user's leftover, or one that has just been published, is no reason to fail this write.
        }
    }

    /** Does the same in a remote folder, where a listing is cheap and gives folders their times. */
    public static void sweepBeside(WritableRemoteStorage storage, String staged) {
        String folder = Listing.folderOf(staged);
        if (!NAME.matcher(staged.substring(folder.length())).matches() || !isFirstVisit(folder)) {
            return;
        }
        Instant limit = Instant.now().minus(AGE);
        try {
            for (RemoteStorage.Entry left : storage.children(folder)) {
                String name = left.path().replaceFirst("/\\z", "").replaceFirst(".*/", "");
                if (NAME.matcher(name).matches() && left.modified().isBefore(limit)) {
                    storage.deleteAll(left.path());
                }
            }
        } catch (IOException notOurs) {
            // As above.
        }
    }

    private static boolean isFirstVisit(Object folder) {
        if (SWEPT.size() > MOST_REMEMBERED) {
            SWEPT.clear();
        }
        return SWEPT.add(folder);
    }

    private static boolean isStaged(Path file) {
        return NAME.matcher(file.getFileName().toString()).matches();
    }
}
