package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.ValidationException;
import dev.schemas.file.Folders;
import dev.schemas.file.RandomInput;
import dev.schemas.file.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The machine's own files, by path or {@code file:} URI. */
public final class LocalStorage implements Storage {
    @Override
    public String scheme() {
        return "file";
    }

    @Override
    public List<String> list(String location) throws IOException {
        return glob(location).files();
    }

    @Override
    public String base(String location) {
        Glob glob = glob(location);
        String text = LocalPaths.textOf(glob.base());
        if (glob.pattern().isEmpty() && !Files.isDirectory(glob.base())) {
            return text.substring(0, text.lastIndexOf('/') + 1);
        }
        return text.isEmpty() || text.endsWith("/") ? text : text + "/";
    }

    @Override
    public String absolute(String path) {
        Path file = LocalPaths.pathOf(path);
        return file.isAbsolute() ? path : LocalPaths.textOf(file.toAbsolutePath());
    }

    private static Glob glob(String location) {
        if (location.isEmpty()) {
            throw new ValidationException("the location is empty; name a file, or . for the working folder");
        }
        return Glob.of(location);
    }

    @Override
    public boolean readsRanges() {
        return true;
    }

    @Override
    public RandomInput open(String path) throws IOException {
        return new Input(FileChannel.open(readable(path)));
    }

    @Override
    public InputStream stream(String path) throws IOException {
        return Files.newInputStream(readable(path));
    }

    @Override
    public long knownSize(String path) throws IOException {
        return Files.size(LocalPaths.pathOf(path));
    }

    /** A file is opened once for its header and again for its rows, and a pipe would lose what the first took. */
    private static Path readable(String location) throws IOException {
        Path path = LocalPaths.pathOf(location);
        if (Files.readAttributes(path, BasicFileAttributes.class).isOther()) {
            throw new ValidationException(
                    location + ": this is a pipe or a device, which cannot be opened twice; read it"
                            + " as standard input (-), or pass Locations.of(stream, format)");
        }
        return path;
    }

    @Override
    public boolean exists(String path) {
        return Files.isRegularFile(LocalPaths.pathOf(path));
    }

    /** Stages in the nearest folder that exists, so that a write that fails leaves no new folder either. */
    @Override
    public String stagingPath(String target) throws IOException {
        LocalPaths.requireNoWildcard(target);
        Path path = LocalPaths.resolved(target);
        if (target.endsWith("/") || (Files.exists(path) && !Files.isRegularFile(path))) {
            throw new ValidationException(
                    target + ": this is a folder or a device; name a file to write, a dataset as in"
                            + " Parquet.dataset(location), or - for standard output");
        }
        if (Files.exists(path) && !Files.isWritable(path)) {
            throw new ValidationException(target + ": the file is read-only; make it writable, or name another");
        }
        return LocalPaths.textOf(
                Leftovers.newFileIn(LocalPaths.writableAncestor(requireNonNull(path.getParent()), target)));
    }

    @Override
    public OutputStream create(String staged, String target) throws IOException {
        Path path = LocalPaths.pathOf(staged).toAbsolutePath();
        LocalFolders.create(requireNonNull(path.getParent()));
        Leftovers.sweepBeside(path);
        Set<StandardOpenOption> options = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        PosixFileAttributeView old =
                Files.getFileAttributeView(LocalPaths.resolved(target), PosixFileAttributeView.class);
        if (old == null || !exists(target)) {
            return new DurableOutput(FileChannel.open(path, options));
        }
        // A private file stays private when it is replaced, and while its replacement is written.
        FileChannel channel = FileChannel.open(
                path, options, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try {
            copyAccess(old.readAttributes(), Files.getFileAttributeView(path, PosixFileAttributeView.class));
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        return new DurableOutput(channel);
    }

    private static void copyAccess(PosixFileAttributes old, PosixFileAttributeView file) throws IOException {
        Set<PosixFilePermission> permissions = new HashSet<>(old.permissions());
        try {
            if (!file.readAttributes().group().equals(old.group())) {
                file.setGroup(old.group());
            }
            if (!file.getOwner().equals(old.owner())) {
                file.setOwner(old.owner());
            }
        } catch (FileSystemException notAllowed) {
            // What the old group might do is not for another group.
            if (!file.readAttributes().group().equals(old.group())) {
                permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
            }
        }
        file.setPermissions(permissions);
    }

    @Override
    public void publish(String staged, String target) throws IOException {
        publishEach(Map.of(target, staged));
    }

    /** Syncs the folders last, since the first sync then takes all the changes to the disk at once. */
    @Override
    public void publishEach(Map<String, String> stagedByTarget) throws IOException {
        Set<Path> changed = new LinkedHashSet<>();
        for (Map.Entry<String, String> file : stagedByTarget.entrySet()) {
            Path path = LocalPaths.resolved(file.getKey());
            Path folder = requireNonNull(path.getParent());
            LocalFolders.createUnsynced(folder).forEach(made -> changed.add(requireNonNull(made.getParent())));
            Files.move(LocalPaths.pathOf(file.getValue()), path, StandardCopyOption.ATOMIC_MOVE);
            changed.add(folder);
        }
        changed.forEach(LocalFolders::sync);
    }

    @Override
    public void delete(String path) throws IOException {
        Path file = LocalPaths.pathOf(path).toAbsolutePath();
        if (Files.deleteIfExists(file)) {
            LocalFolders.sync(requireNonNull(file.getParent()));
        }
    }

    @Override
    public Optional<Folders> folders() {
        return Optional.of(new LocalFolders());
    }

    record Input(FileChannel channel) implements RandomInput {
        @Override
        public long length() throws IOException {
            return channel.size();
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                // The JDK reads through a native buffer as large as the request, and keeps it for the thread.
                ByteBuffer part = ByteBuffer.wrap(into, offset + done, Math.min(length - done, 1 << 18));
                int read = channel.read(part, position + done);
                if (read < 0) {
                    throw new EOFException("the file ends before byte " + (position + length));
                }
                done += read;
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
