package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.ValidationException;
import dev.schemas.file.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Folders and locks on this machine. */
final class LocalFolders implements Folders {
    /** Closing any channel of a file drops the process's lock on it, so a second thread must not even open it. */
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    /** Makes a folder and those above it, so that they survive a crash, and returns the new ones, innermost first. */
    static List<Path> create(Path folder) throws IOException {
        List<Path> made = createUnsynced(folder);
        made.forEach(each -> sync(requireNonNull(each.getParent())));
        return made;
    }

    static List<Path> createUnsynced(Path folder) throws IOException {
        List<Path> missing = new ArrayList<>();
        for (Path above = folder; above != null && !Files.isDirectory(above); above = above.getParent()) {
            missing.add(above);
        }
        if (!missing.isEmpty()) {
            Files.createDirectories(folder);
        }
        return missing;
    }

    /** Makes the changes to a folder's names survive a crash. */
    static void sync(Path folder) {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows and some network file systems cannot do this, and the change itself has been made.
        }
    }

    @Override
    public String writable(String location) throws IOException {
        if (location.isEmpty()) {
            throw new ValidationException("the location is empty; name a folder for the dataset");
        }
        LocalPaths.requireNoWildcard(location);
        Path folder = LocalPaths.pathOf(location);
        LocalPaths.writableAncestor(folder.toAbsolutePath(), location);
        String text = LocalPaths.textOf(folder);
        return text.endsWith("/") ? text : text + "/";
    }

    @Override
    public Optional<Folders.Lock> lock(String path) throws IOException {
        Path given = LocalPaths.pathOf(path).toAbsolutePath();
        Path folder = requireNonNull(given.getParent());
        List<Path> made = create(folder);
        Held lock = new Held(folder.toRealPath().resolve(given.getFileName()), made);
        if (!LOCKED.add(lock.file)) {
            return Optional.empty();
        }
        try {
            return lock.take() ? Optional.of(lock) : Optional.empty();
        } finally {
            if (!lock.held) {
                lock.release();
            }
        }
    }

    @Override
    public void deleteAll(String folder) throws IOException {
        deleteAll(LocalPaths.pathOf(folder));
    }

    static void deleteAll(Path root) throws IOException {
        if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> paths = Files.walk(root)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(path);
                }
            }
        }
    }

    @Override
    public void deleteIfEmpty(String folder) throws IOException {
        deleteIfEmpty(LocalPaths.pathOf(folder));
    }

    static void deleteIfEmpty(Path folder) throws IOException {
        try {
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                Files.deleteIfExists(folder);
            }
        } catch (DirectoryNotEmptyException inUse) {
            // It stays, as it should.
        }
    }

    private static final class Held implements Folders.Lock {
        private final Path file;
        private final List<Path> made;
        private final List<FileChannel> channels = new ArrayList<>();
        private boolean held;

        Held(Path file, List<Path> made) {
            this.file = file;
            this.made = made;
        }

        /**
         * The last holder deletes the file, perhaps just after it was opened here. So it is locked again by name: only if
         * that overlaps the first lock are the two one file.
         */
        boolean take() throws IOException {
            try {
                if (open().tryLock() == null) {
                    return false;
                }
            } catch (OverlappingFileLockException heldByAnotherClassLoader) {
                return false;
            }
            try {
                open().tryLock();
            } catch (OverlappingFileLockException sameFile) {
                held = true;
            }
            return held;
        }

        private FileChannel open() throws IOException {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            channels.add(channel);
            return channel;
        }

        @Override
        public void close() throws IOException {
            if (held) {
                held = false;
                try {
                    Files.deleteIfExists(file);
                } finally {
                    release();
                }
                for (Path folder : made) {
                    deleteIfEmpty(folder);
                }
            }
        }

        void release() throws IOException {
            try {
                for (FileChannel channel : channels) {
                    channel.close();
                }
            } finally {
                LOCKED.remove(file);
            }
        }
    }
}
