package dev.schemas.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.sql.SparkSession;

/**
 * A standalone master and one worker on loopback, each in a process of its own, and a session on them. As on a real cluster,
 * executors start with Spark's jars and get this library and the job as the application's.
 */
final class Cluster implements AutoCloseable {
    private final Path folder;
    private final List<Process> processes = new ArrayList<>();
    private SparkSession session;

    Cluster(Path folder) {
        this.folder = folder;
    }

    /**
     * Starts all processes.
     *
     * @param executorOptions for the JVM of the one executor, which has two cores
     */
    SparkSession start(String executorOptions) throws IOException, InterruptedException {
        Path jars = Files.createDirectories(folder.resolve("jars"));
        Files.createFile(folder.resolve("RELEASE"));
        List<String> own = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry).toAbsolutePath();
            if (entry.isEmpty() || !Files.exists(path)) {
                continue;
            }
            if (Files.isDirectory(path)) {
                own.add(folder.resolve("own-" + own.size() + ".jar").toString());
                ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "-c0f", own.get(own.size() - 1), "-C", entry, ".");
            } else if (path.getFileName().toString().startsWith("schemas-")) {
                own.add(path.toString());
            } else {
                Files.createSymbolicLink(
                        jars.resolve(Integer.toHexString(entry.hashCode()) + "-" + path.getFileName()), path);
            }
        }
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String url = "spark://127.0.0.1:" + port;
        launch("master.Master", "elected leader", "--port", String.valueOf(port));
        launch(
                "worker.Worker",
                "Successfully registered",
                "--cores",
                "2",
                "--memory",
                "2g",
                "--work-dir",
                folder.resolve("work").toString(),
                url);
        session = Sessions.builder()
                .master(url)
                .config("spark.jars", String.join(",", own))
                .config("spark.executor.memory", "2g")
                .config("spark.executor.extraJavaOptions", executorOptions)
                .getOrCreate();
        return session;
    }

    /** Kills an executor of this cluster's worker, which then starts another. */
    void killExecutor(long pid) {
        processes
                .get(1)
                .descendants()
                .filter(process -> process.pid() == pid)
                .findFirst()
                .orElseThrow()
                .destroyForcibly();
    }

    private void launch(String role, String ready, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dspark.master.rest.enabled=false"));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of(
                "-cp",
                folder.resolve("jars") + File.separator + "*",
                "org.apache.spark.deploy." + role,
                "--host",
                "127.0.0.1",
                "--webui-port",
                "0"));
        command.addAll(List.of(arguments));
        Path log = folder.resolve(role + ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        folder.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_DIRS",
                        folder.resolve("local").toString()));
        Process process = builder.start();
        processes.add(process);
        Instant deadline = Instant.now().plusSeconds(120);
        while (!new String(Files.readAllBytes(log), UTF_8).contains(ready)) {
            if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                throw new IOException(role + " did not start: " + Files.readString(log));
            }
            Thread.sleep(50);
        }
    }

    @Override
    public void close() {
        if (session != null) {
            session.stop();
        }
        for (Process process : processes) {
            List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .toList();
            all.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }
}
