package remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static storage.SaleSchema.SALE;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.csv.Csv;
import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import dev.schemas.file.DataFile;
import dev.schemas.file.Locations;
import dev.schemas.file.RandomInput;
import dev.schemas.json.Json;
import dev.schemas.parquet.Parquet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import storage.Sale;

@Timeout(60)
class HttpTest {
    private static final byte[] CSV = "id,note,shop\n1,n,a\n2,n,b\n".getBytes(UTF_8);
    private static final List<Sale> MANY = IntStream.range(0, 20_000)
            .mapToObj(i -> new Sale(i, "n" + i * 7919, "s"))
            .toList();

    private final List<HttpServer> servers = new ArrayList<>();
    private final List<String> seen = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
        System.clearProperty("schemas.timeout");
    }

    /** Starts a server on loopback, and returns its host and port. */
    private String serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.start();
        servers.add(server);
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(body);
        }
    }

    private static void redirect(HttpExchange exchange, String to) throws IOException {
        exchange.getResponseHeaders().set("Location", to);
        send(exchange, 302, new byte[0]);
    }

    /** Answers with ranges, and breaks the connection after {@code most} bytes. */
    private void sendRange(HttpExchange exchange, byte[] file, String tag, int most) throws IOException {
        String range = exchange.getRequestHeaders().getFirst("Range");
        seen.add(String.valueOf(range));
        int start = 0;
        int end = file.length;
        if (range != null) {
            String[] bounds = range.substring("bytes=".length()).split("-", -1);
            start = bounds[0].isEmpty() ? Math.max(0, end - Integer.parseInt(bounds[1])) : Integer.parseInt(bounds[0]);
            end = bounds[0].isEmpty() ? end : Integer.parseInt(bounds[1]) + 1;
            exchange.getResponseHeaders().set("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + file.length);
        }
        exchange.getResponseHeaders().set("ETag", tag);
        exchange.sendResponseHeaders(range == null ? 200 : 206, end - start);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(file, start, Math.min(most, end - start));
            out.flush();
        }
    }

    private byte[] many(String extension) throws IOException {
        Flow.of(SALE, MANY).write(folder.resolve("many." + extension));
        return Files.readAllBytes(folder.resolve("many." + extension));
    }

    private static long count(String url) {
        return Flow.read(url, SALE).toList().size();
    }

    private static String trace(Throwable failure) {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl.gz", "avro", "parquet"})
    void formatIsToldByThePathAndTheQueryIsSent(String extension) throws IOException {
        byte[] file = many(extension);
        String host = serve(exchange ->
                send(exchange, exchange.getRequestURI().toString().endsWith("?s=a%2Fb/c.d*") ? 200 : 403, file));
        assertThat(Flow.read("http://" + host + "/my file." + extension + "?s=a%2Fb/c.d*", SALE)
                        .toList())
                .isEqualTo(MANY);
    }

    @Test
    void formatIsNamedWhereThePathDoesNotTell() throws IOException {
        String site = "http://" + serve(exchange -> send(exchange, 200, CSV));
        // snippet: http
        Flow<Sale> sales = Flow.read(Csv.file(site + "/export?day=2024-05-01"), SALE);
        // end snippet
        assertThat(sales.toList()).containsExactly(new Sale(1, "n", "a"), new Sale(2, "n", "b"));
    }

    @Test
    void parquetIsReadByRanges() throws IOException {
        byte[] file = many("parquet");
        String host = serve(exchange -> sendRange(exchange, file, "\"1\"", file.length));
        assertThat(Flow.read("http://" + host + "/a.parquet", SALE).toList()).isEqualTo(MANY);
        assertThat(seen).allMatch(range -> range.startsWith("bytes="));
    }

    @Test
    void parquetIsFetchedOnceFromAServerWithoutRanges() throws IOException {
        byte[] file = many("parquet");
        String host = serve(exchange -> {
            seen.add("GET");
            send(exchange, 200, file);
        });
        assertThat(count("http://" + host + "/a.parquet")).isEqualTo(MANY.size());
        assertThat(seen).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bodyThatIsCutOffAtARowsEndIsAnError(boolean chunked) throws IOException {
        String host = serve(exchange -> {
            exchange.sendResponseHeaders(200, chunked ? 0 : 1000);
            exchange.getResponseBody().write(CSV);
            exchange.getResponseBody().flush();
            throw new IOException("the server drops the connection");
        });
        assertThatThrownBy(() -> count("http://" + host + "/a.csv"))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("cut off after");
    }

    @Test
    void brokenDownloadGoesOnWhereItBroke() throws IOException {
        byte[] file = many("csv");
        String host = serve(exchange -> sendRange(exchange, file, "\"1\"", 100_000));
        assertThat(Flow.read("http://" + host + "/a.csv", SALE).toList()).isEqualTo(MANY);
        assertThat(seen).contains("bytes=100000-" + (file.length - 1));
    }

    @Test
    void twoVersionsOfAFileAreNeverMixed() throws IOException {
        AtomicInteger version = new AtomicInteger();
        String host = serve(
                exchange -> sendRange(exchange, new byte[100_000], "\"" + version.incrementAndGet() + "\"", 50_000));
        DataFile file = new DataFile("http://" + host + "/a.bin");
        try (InputStream stream = file.stream();
                RandomInput random = file.open()) {
            assertThatThrownBy(stream::readAllBytes).hasMessageContaining("cut off after 50000 of 100000");
            assertThatThrownBy(() -> random.read(0, new byte[9], 0, 9)).hasMessageContaining("the file changed");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void silentServerTimesOut(boolean inBody) throws IOException {
        System.setProperty("schemas.timeout", "1");
        String host = serve(exchange -> {
            if (inBody) {
                exchange.sendResponseHeaders(200, 1000);
                exchange.getResponseBody().write(CSV);
                exchange.getResponseBody().flush();
            }
        });
        assertThatThrownBy(() -> count("http://" + host + "/a.csv"))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("timed out");
    }

    @Test
    void credentialsFollowARedirectOnlyWithinTheirServer() throws IOException {
        String other = serve(exchange -> {
            seen.add(
                    "other " + exchange.getRequestHeaders().getFirst("Authorization") + " " + exchange.getRequestURI());
            send(exchange, 200, CSV);
        });
        String home = serve(exchange -> {
            seen.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            redirect(
                    exchange, exchange.getRequestURI().getPath().equals("/a.csv") ? "moved" : "http://" + other + "/b");
        });
        assertThat(count("http://me:p%40ss@" + home + "/a.csv?key=1")).isEqualTo(2);
        assertThat(count("http://bearer:t0ken@" + home + "/moved.csv")).isEqualTo(2);
        assertThat(seen)
                .containsOnly(
                        "/a.csv?key=1 Basic bWU6cEBzcw==",
                        "/moved Basic bWU6cEBzcw==",
                        "/moved.csv Bearer t0ken",
                        "other null /b");
    }

    @Test
    void redirectToALocalFileOrInACircleIsRefused() throws IOException {
        Path local = Files.write(folder.resolve("a.csv"), CSV);
        String host = serve(exchange -> redirect(
                exchange,
                exchange.getRequestURI().getPath().equals("/file.csv")
                        ? local.toUri().toString()
                        : "?again"));
        assertThatThrownBy(() -> count("http://" + host + "/file.csv")).hasMessageContaining("not an http URL");
        assertThatThrownBy(() -> count("http://" + host + "/loop.csv")).hasMessageContaining("more than 10 times");
    }

    @Test
    void secretsAreInNoMessageReportOrReject() throws IOException {
        String host = serve(exchange -> {
            String path = exchange.getRequestURI().getPath();
            send(
                    exchange,
                    path.startsWith("/denied") ? 403 : path.startsWith("/gone") ? 404 : 200,
                    "id,note,shop\nx,n,a\n1,n,a\n".getBytes(UTF_8));
        });
        for (String name : List.of(
                "denied.csv", "gone.parquet", "bad.csv", "bad.jsonl", "bad.parquet", "bad.avro", "bad.csv.gz", "bad")) {
            String url = "http://SECRET:SECRET@" + host + "/" + name + "?sig=SECRET";
            for (Runnable use : List.<Runnable>of(
                    () -> count(url),
                    () -> Flow.read(Json.file(url), SALE).toList(),
                    () -> Flow.read(Parquet.file(url)).count(),
                    () -> Flow.of(SALE, MANY).write(Csv.file(url)),
                    () -> Flow.of(SALE, MANY).write(Csv.dataset(url)))) {
                Throwable failure = catchThrowable(use::run);
                assertThat(failure).isInstanceOf(SchemasException.class).hasMessageContaining(host + "/" + name);
                assertThat(trace(failure)).doesNotContain("SECRET");
            }
        }
        Flow<Sale> bad = Flow.read(Csv.file("http://SECRET:SECRET@" + host + "/bad.csv?sig=SECRET"), SALE);
        Path rejects = folder.resolve("rejects.jsonl");
        Object report = Job.create()
                .rejects(rejects)
                .rejectBudget(1)
                .write(bad, folder.resolve("out.csv"))
                .run();
        assertThat(List.of(report.toString(), Files.readString(rejects)))
                .allSatisfy(text ->
                        assertThat(text).contains("http://" + host + "/bad.csv").doesNotContain("SECRET"));
        assertThat(bad.explain()).doesNotContain("SECRET");
        assertThat(trace(catchThrowable(() -> count("http://me:SECRET/SECRET@" + host + "/a.csv"))))
                .contains("%2F")
                .doesNotContain("SECRET");
    }

    @ParameterizedTest
    @CsvSource({
        "https://u:p@h/a.csv?s=1#f, https://h/a.csv",
        "https://u:p@w@h:1/a@b.csv, https://h:1/a@b.csv",
        "https://u:p@h/a@b.csv?m=c@d, https://h/a@b.csv",
        "http://h:80/pkg@1/a.csv, http://h:80/pkg@1/a.csv",
        "http://[::1]:80/pkg@1/a.csv, http://[::1]:80/pkg@1/a.csv",
        "ftp://u:p?/#@h/a?.csv, ftp://h/a?.csv",
        "ftp://me@example.org:pw@h/a.csv, ftp://h/a.csv",
        "in/a@b?.csv, in/a@b?.csv"
    })
    void onlyTheSecretsOfALocationAreLeftOut(String location, String shown) {
        assertThat(Locations.withoutSecrets(location)).isEqualTo(shown);
    }

    @Test
    void busyServerIsAskedAgain() throws IOException {
        AtomicInteger requests = new AtomicInteger();
        String host = serve(exchange -> {
            exchange.getResponseHeaders().set("Retry-After", "0");
            send(exchange, requests.incrementAndGet() <= 2 ? 503 : 200, CSV);
        });
        assertThat(count("http://" + host + "/a.csv")).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.csv.gz"})
    void gzipEncodingIsUndoneOnce(String name) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(CSV);
        }
        String host = serve(exchange -> {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            send(exchange, 200, packed.toByteArray());
        });
        assertThat(count("http://" + host + "/" + name)).isEqualTo(2);
    }

    @Test
    void webPageIsNotTakenForRows() throws IOException {
        String host = serve(exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            send(
                    exchange,
                    200,
                    exchange.getRequestURI().getPath().equals("/a.csv")
                            ? CSV
                            : "<!DOCTYPE html>\n<p>Log in".getBytes(UTF_8));
        });
        assertThat(count("http://" + host + "/a.csv")).isEqualTo(2);
        assertThatThrownBy(() -> Flow.read("http://" + host + "/b.csv").count()).hasMessageContaining("a web page");
    }

    @ParameterizedTest
    @CsvSource({"s3, schemas-s3", "s3a, schemas-s3", "ftp, schemas-ftp", "hdfs, schemas-hdfs"})
    void locationWhoseModuleIsMissingNamesIt(String scheme, String artifact) {
        assertThatThrownBy(() -> new DataFile(scheme + "://127.0.0.1/a.csv").storage())
                .hasMessageContaining("dev.schemas:" + artifact);
    }
}
