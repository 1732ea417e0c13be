package faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The threads of this process and, on Linux, its open files and sockets. */
record Held(Set<Thread> threads, Set<String> descriptors) {
    /** Threads that the JDK or a client starts once for the process, and ends when they are idle. */
    private static final String SHARED_THREADS =
            "process reaper.*|IPC (Client|Parameter).*|LeaseRenewer.*|.*PeerCache.*|idle-connection-reaper|sdk-.*";

    /** The JVM opens these as it loads classes and looks at its limits. */
    private static final String SHARED_FILES = ".*\\.jar( \\(deleted\\))?|/(proc|sys|dev)/.*|(pipe|anon_inode):.*";

    static Held now() throws IOException {
        Set<String> descriptors = new HashSet<>();
        Path all = Path.of("/proc/self/fd");
        try (Stream<Path> links = Files.isDirectory(all) ? Files.list(all) : Stream.empty()) {
            for (Path link : links.toList()) {
                try {
                    descriptors.add(Files.readSymbolicLink(link).toString());
                } catch (NoSuchFileException closed) {
                    // It is not held.
                }
            }
        }
        return new Held(Thread.getAllStackTraces().keySet(), descriptors);
    }

    /** Checks that no more is held than was then. */
    void assertNoMore(Store store) throws IOException, InterruptedException {
        // Files come first, since the garbage collector would close them in time.
        assertThat(now().descriptors)
                .filteredOn(name -> !descriptors.contains(name) && !name.matches(SHARED_FILES + "|socket:.*"))
                .as("open files")
                .isEmpty();
        for (Thread thread : now().threads) {
            if (!threads.contains(thread) && !thread.getName().matches(SHARED_THREADS)) {
                thread.join(5000);
                assertThat(thread.isAlive())
                        .as("the thread %s lives", thread.getName())
                        .isFalse();
            }
        }
        if (!store.poolsConnections()) {
            assertThat(now().descriptors)
                    .filteredOn(name -> !descriptors.contains(name) && name.startsWith("socket:"))
                    .as("connections")
                    .isEmpty();
        }
    }
}
