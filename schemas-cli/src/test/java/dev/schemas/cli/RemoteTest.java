package dev.schemas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteTest {
    private HttpServer server;
    private Shell shell;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        shell = new Shell(folder);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/sales", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write("id,shop\n1,Bonn\n".getBytes(UTF_8));
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private String url(String name) {
        return "http://me:SECRET@127.0.0.1:" + server.getAddress().getPort() + "/" + name + "?sig=a/SECRET";
    }

    @Test
    void urlIsReadAndItsSecretsAreNotShown() {
        assertThat(shell.run("convert " + url("sales.csv") + " - --to jsonl").out())
                .isEqualTo("{\"id\":1,\"shop\":\"Bonn\"}\n");
        assertThat(shell.run("infer " + url("sales") + " --from csv").out())
                .contains("record Sales")
                .doesNotContainIgnoringCase("SECRET");
        for (String line : List.of(
                "head " + url("sales"),
                "head " + url("gone.csv") + " --verbose",
                "head " + url("sales.csv") + " --schema " + url("gone.json"),
                "convert " + url("sales.csv") + " " + url("out"),
                "convert " + url("sales.csv") + " ~/a.csv --rejects=" + url("r.jsonl"))) {
            assertThat(shell.run(line).err())
                    .as(line)
                    .contains("http://127.0.0.1")
                    .doesNotContain("SECRET");
        }
    }

    @Test
    void hdfsWithoutHadoopSaysHowToAddIt() throws IOException {
        // Other tests need Hadoop, so this one runs in a process without it.
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.contains("hadoop-"))
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String location = "hdfs://127.0.0.1:" + server.getAddress().getPort() + "/a.csv";
        Process process = new ProcessBuilder(java, "-cp", classPath, Main.class.getName(), "head", location)
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("SCHEMAS_CLASSPATH=$(hadoop classpath)");
    }
}
