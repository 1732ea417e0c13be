package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.ValidationException;
import dev.schemas.file.RandomInput;
import dev.schemas.file.WritableRemoteStorage;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files of any {@code java.nio.file} file system but the machine's own. It asks only for what all must offer. */
public final class NioStorage extends WritableRemoteStorage {
    @Override
    public String scheme() {
        return "nio";
    }

    @Override
    public String root(String location) {
        return NioPaths.rootOf(location);
    }

    @Override
    public Optional<Entry> find(String path) throws IOException {
        try {
            BasicFileAttributes file = Files.readAttributes(NioPaths.pathOf(path), BasicFileAttributes.class);
            return Optional.of(
                    new Entry(path, file.isDirectory(), file.lastModifiedTime().toInstant()));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    @Override
    public List<Entry> children(String folder) throws IOException {
        Path path = NioPaths.pathOf(folder);
        List<Entry> children = new ArrayList<>();
        if (!Files.notExists(path)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                for (Path entry : entries) {
                    String child = folder + NioPaths.nameOf(entry);
                    // A broken link is listed, so that reading it fails rather than its rows go missing.
                    find(child)
                            .or(() -> Optional.of(new Entry(child, false, Instant.EPOCH))
                                    .filter(link -> Files.isSymbolicLink(entry)))
                            .ifPresent(children::add);
                }
            } catch (DirectoryIteratorException e) {
                throw requireNonNull(e.getCause());
            }
        }
        return children;
    }

    @Override
    public RandomInput open(String path) throws IOException {
        return new Input(Files.newByteChannel(NioPaths.pathOf(path)));
    }

    @Override
    public InputStream stream(String path) throws IOException {
        return Files.newInputStream(NioPaths.pathOf(path));
    }

    @Override
    public long knownSize(String path) throws IOException {
        return Files.size(NioPaths.pathOf(path));
    }

    @Override
    public OutputStream create(String staged, String target) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(withFolder(staged)), 1 << 16);
    }

    @Override
    public void publish(String staged, String target) throws IOException {
        Path from = NioPaths.pathOf(staged);
        Path to = withFolder(target);
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } catch (AtomicMoveNotSupportedException objectStore) {
            Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    @Override
    public void delete(String path) throws IOException {
        Files.deleteIfExists(NioPaths.pathOf(path));
    }

    @Override
    public void deleteAll(String folder) throws IOException {
        LocalFolders.deleteAll(NioPaths.pathOf(folder));
    }

    @Override
    public void deleteIfEmpty(String folder) throws IOException {
        LocalFolders.deleteIfEmpty(NioPaths.pathOf(folder));
    }

    private static Path withFolder(String location) throws IOException {
        Path path = NioPaths.pathOf(location);
        if (path.getFileSystem().isReadOnly()) {
            throw new ValidationException(location + ": this file system can only be read; write to another");
        }
        Files.createDirectories(requireNonNull(path.getParent()));
        return path;
    }

    private record Input(SeekableByteChannel channel) implements RandomInput {
        @Override
        public long length() throws IOException {
            return channel.size();
        }

        @Override
        public synchronized void read(long position, byte[] into, int offset, int length) throws IOException {
            channel.position(position);
            for (ByteBuffer bytes = ByteBuffer.wrap(into, offset, length); bytes.hasRemaining(); ) {
                if (channel.read(bytes) < 0) {
                    throw new EOFException("the file ends before byte " + (position + length));
                }
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
