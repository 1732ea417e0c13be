package faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** An empty place of one test's own for a sink's data. It is made from the test's folder, and looked at without the library. */
interface Store {
    /** Returns the folder or URL. */
    String address();

    /** Returns the files, tables or collections that are there, sorted. */
    List<String> inventory() throws Exception;

    /** Leaves no room for more data, or makes room again. */
    void setFull(boolean full) throws Exception;

    /** Returns a pattern for the words in which the store says that it is full. */
    String whenFull();

    /** Stands in for the two minutes after which the lock of a killed writer lapses. */
    default void lapseLocks() throws Exception {}

    /** Tells whether the store's client keeps connections for the process, and not for a job. */
    default boolean poolsConnections() {
        return false;
    }

    default void drop() throws Exception {}

    /** Returns a name that no other test has. */
    static String nameFor(Path folder) {
        return "faults"
                + UUID.nameUUIDFromBytes(folder.toString().getBytes(UTF_8))
                        .toString()
                        .replace("-", "");
    }

    static String server(String variable) {
        String url = System.getenv(variable);
        assumeTrue(url != null || System.getenv("CI") != null, variable + " is not set; source .ci/servers");
        return requireNonNull(url, variable);
    }
}
