package faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A local folder. It can be filled if it lies on a file system from {@link #mount}. */
class Disk implements Store {
    private static final int MOUNT_BYTES = 24 << 20;

    final Path folder;

    Disk(Path folder) {
        this.folder = folder;
    }

    /** Puts a small file system on a folder, and returns what takes it off. Skips the test where that is not allowed. */
    static AutoCloseable mount(Path folder) throws IOException, InterruptedException {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "a tmpfs needs Linux");
        Process mount = start("mount", "-t", "tmpfs", "-o", "size=" + MOUNT_BYTES, "tmpfs", folder.toString());
        String said = new String(mount.getInputStream().readAllBytes(), UTF_8);
        assumeTrue(mount.waitFor() == 0, "a tmpfs cannot be mounted: " + said);
        // A database server may hold on to the files of a dropped table for a while.
        return () -> assertThat(start("umount", "--lazy", folder.toString()).waitFor())
                .isZero();
    }

    private static Process start(String... command) throws IOException {
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    @Override
    public String address() {
        return folder.toString();
    }

    @Override
    public List<String> inventory() throws Exception {
        List<String> found = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted().toList()) {
                String content = Files.isDirectory(path) ? "" : " " + Arrays.hashCode(Files.readAllBytes(path));
                found.add(folder.relativize(path) + content);
            }
        }
        return found;
    }

    @Override
    public void setFull(boolean full) throws IOException {
        Path ballast = folder.resolveSibling("ballast");
        Files.deleteIfExists(ballast);
        if (full) {
            assertThat(Files.getFileStore(folder).getTotalSpace()).isEqualTo(MOUNT_BYTES);
            try (OutputStream out = Files.newOutputStream(ballast)) {
                byte[] block = new byte[1 << 16];
                for (long room = Files.getFileStore(folder).getUsableSpace(); room > 0; room -= block.length) {
                    out.write(block, 0, (int) Math.min(room, block.length));
                }
            }
        }
    }

    @Override
    public String whenFull() {
        return "No space left on device";
    }
}
