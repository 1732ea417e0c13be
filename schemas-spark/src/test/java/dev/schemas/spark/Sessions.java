package dev.schemas.spark;

import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** The one session that a process may have. */
public final class Sessions {
    private static SparkSession local;

    private Sessions() {}

    /** Returns a session in this process, with two cores and three attempts at each task. */
    static synchronized SparkSession local() {
        if (local == null) {
            local = builder().master("local[2,3]").getOrCreate();
        }
        return local;
    }

    /** Returns an engine that packs nothing together, so that small inputs take the paths of large ones. */
    public static SparkEngine smallTasks() {
        return SparkEngine.of(local()).taskBytes(1);
    }

    /** Ends the local session, and begins the settings of another. */
    static synchronized SparkSession.Builder builder() {
        if (local != null) {
            local.stop();
            local = null;
        }
        return SparkSession.builder()
                .appName("tests")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config(
                        "spark.sql.warehouse.dir",
                        Path.of("target", "warehouse").toAbsolutePath().toString())
                .config("spark.sql.shuffle.partitions", 3);
    }
}
