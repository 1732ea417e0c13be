package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.ValidationException;
import dev.schemas.file.RandomInput;
import dev.schemas.file.Storage;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The machine's own files, by path or {@code file://} URI. */
public final class LocalStorage implements Storage {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    @Override
    public String scheme() {
        return "file";
    }

    @Override
    public List<String> list(String location) throws IOException {
        Matcher wildcard = WILDCARD.matcher(location);
        if (wildcard.find() && !new java.io.File(location).exists()) {
            int cut = location.lastIndexOf('/', wildcard.start()) + 1;
            return glob(pathOf(location.substring(0, cut)), location.substring(cut));
        }
        Path path = pathOf(location);
        if (Files.isDirectory(path)) {
            return glob(path, "**");
        }
        return Files.exists(path) ? List.of(location) : List.of();
    }

    private static List<String> glob(Path folder, String pattern) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        // In the JDK's globs "**/" needs at least one folder; people expect it to match none too.
        PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + pattern);
        PathMatcher shallow = folder.getFileSystem().getPathMatcher("glob:" + pattern.replace("**/", ""));
        int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
        try (Stream<Path> paths = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> {
                        Path relative = folder.relativize(path);
                        return (matcher.matches(relative) || shallow.matches(relative))
                                && !isHidden(relative)
                                && Files.isRegularFile(path);
                    })
                    .map(Path::toString)
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private static boolean isHidden(Path relative) {
        return StreamSupport.stream(relative.spliterator(), false)
                .anyMatch(name ->
                        name.toString().startsWith(".") || name.toString().startsWith("_"));
    }

    @Override
    public RandomInput open(String path) throws IOException {
        return new Input(FileChannel.open(pathOf(path)));
    }

    @Override
    public InputStream stream(String path) throws IOException {
        return Files.newInputStream(pathOf(path));
    }

    @Override
    public String stagingPath(String target) throws IOException {
        Path path = resolved(target);
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new ValidationException(target + ": this is a folder or a device; name a file to write");
        }
        return path.resolveSibling(".schemas-" + UUID.randomUUID() + ".tmp").toString();
    }

    @Override
    public OutputStream create(String staged, String target) throws IOException {
        Path path = pathOf(staged);
        Path folder = requireNonNull(path.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        FileChannel channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            // A private file stays private when it is replaced, and while its replacement is written.
            PosixFileAttributeView old = Files.getFileAttributeView(resolved(target), PosixFileAttributeView.class);
            if (old != null && Files.exists(resolved(target))) {
                Files.setPosixFilePermissions(path, old.readAttributes().permissions());
            }
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        return new Output(channel);
    }

    @Override
    public void publish(String staged, String target) throws IOException {
        Files.move(pathOf(staged), resolved(target), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String path) throws IOException {
        Files.deleteIfExists(pathOf(path));
    }

    /** Follows links, so that a write replaces the file that a link points at and not the link. */
    private static Path resolved(String location) throws IOException {
        Path path = pathOf(location);
        return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    }

    private static Path pathOf(String location) {
        return location.startsWith("file:/") ? Path.of(URI.create(location)) : Path.of(location);
    }

    private record Input(FileChannel channel) implements RandomInput {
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

    private static final class Output extends BufferedOutputStream {
        private final FileChannel channel;

        Output(FileChannel channel) {
            super(Channels.newOutputStream(channel), 1 << 16);
            this.channel = channel;
        }

        @Override
        public void close() throws IOException {
            if (channel.isOpen()) {
                try (channel) {
                    flush();
                    channel.force(false);
                }
            }
        }
    }
}
