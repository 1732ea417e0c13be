package dev.schemas.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static storage.SaleSchema.SALE;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.csv.Csv;
import dev.schemas.error.StorageException;
import dev.schemas.excel.Excel;
import dev.schemas.file.DataFile;
import dev.schemas.file.Draft;
import dev.schemas.file.Locations;
import dev.schemas.parquet.Parquet;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import storage.Sale;
import storage.StorageContract;

/** Runs on the store that .ci/servers starts. The profile {@code relayed} reaches it through a {@link Relay}. */
@Timeout(180)
class S3Test extends StorageContract {
    private static final String ENDPOINT = System.getenv("SCHEMAS_TEST_S3");
    private static final String BUCKET = "tests";

    private static S3Client s3;
    private static Relay relay;
    private static Path config;

    private final String folder = UUID.randomUUID() + "/";

    @BeforeAll
    static void connect(@TempDir Path settings) throws IOException {
        assumeTrue(ENDPOINT != null || System.getenv("CI") != null, "SCHEMAS_TEST_S3 is not set; source .ci/servers");
        assertThat(ENDPOINT).startsWith("http://127.0.0.1:");
        relay = new Relay(URI.create(ENDPOINT).getPort());
        config = Files.writeString(
                settings.resolve("config"),
                profile("relayed", relay.endpoint(), "dummysecret") + profile("wrong", ENDPOINT, "mistaken"));
        Map.of(
                        "aws.endpointUrlS3", ENDPOINT,
                        "aws.region", "us-east-1",
                        "aws.accessKeyId", "dummy",
                        "aws.secretAccessKey", "dummysecret",
                        "aws.disableEc2Metadata", "true",
                        "aws.configFile", config.toString(),
                        "aws.sharedCredentialsFile", settings.resolve("none").toString())
                .forEach(System::setProperty);
        s3 = S3Client.builder()
                .endpointOverride(URI.create(ENDPOINT))
                .region(Region.US_EAST_1)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create("dummy", "dummysecret")))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .forcePathStyle(true)
                .build();
        if (s3.listBuckets().buckets().stream()
                .noneMatch(bucket -> bucket.name().equals(BUCKET))) {
            s3.createBucket(request -> request.bucket(BUCKET));
        }
    }

    private static String profile(String name, String endpoint, String secret) {
        return "[profile " + name + "]\nendpoint_url = " + endpoint
                + "\nregion = us-east-1\naws_access_key_id = dummy\naws_secret_access_key = " + secret + "\n";
    }

    @AfterAll
    static void disconnect() throws IOException {
        if (s3 != null) {
            s3.close();
            relay.close();
        }
    }

    @BeforeEach
    void mendRelay() {
        relay.reset();
    }

    @Override
    protected String at(String path) {
        return "s3://" + BUCKET + "/" + folder + path;
    }

    private String relayed(String path) {
        return at(path).replace("s3://", "s3://relayed@");
    }

    @Override
    protected void put(String path, byte[] bytes) {
        s3.putObject(request -> request.bucket(BUCKET).key(folder + path), RequestBody.fromBytes(bytes));
    }

    @Override
    protected byte[] get(String path) {
        return s3.getObjectAsBytes(request -> request.bucket(BUCKET).key(folder + path))
                .asByteArray();
    }

    @Override
    protected List<String> tree() {
        return s3.listObjectsV2Paginator(request -> request.bucket(BUCKET).prefix(folder)).contents().stream()
                .map(object -> object.key().substring(folder.length()))
                .toList();
    }

    @Override
    protected void remove(String path) {
        s3.deleteObject(request -> request.bucket(BUCKET).key(folder + path));
    }

    private List<String> openUploads() {
        return s3.listMultipartUploads(request -> request.bucket(BUCKET)).uploads().stream()
                .map(MultipartUpload::key)
                .filter(key -> key.startsWith(folder))
                .toList();
    }

    /** Returns rows of about 100 bytes that do not compress well. */
    private static List<Sale> noise(int rows) {
        Random random = new Random(1);
        byte[] bytes = new byte[45];
        return IntStream.range(0, rows)
                .mapToObj(i -> {
                    random.nextBytes(bytes);
                    return new Sale(random.nextInt(), HexFormat.of().formatHex(bytes), "big");
                })
                .toList();
    }

    @Test
    void ofMoreThanAThousandObjectsAQueryFetchesOneColumnOfOne(@TempDir Path local) throws Exception {
        List<Sale> big = noise(100_000);
        Flow<Sale> small =
                sales(0, IntStream.range(0, 1050).mapToObj(i -> "s" + i).toArray(String[]::new));
        small.write(Parquet.dataset(at("set")));
        Flow.of(SALE, big).write(Parquet.dataset(at("set")));
        List<String> objects = tree();
        assertThat(objects).hasSize(1051);
        // With these, SeaweedFS calls a listing's first page its last.
        for (int i = 0; i < 5; i++) {
            put("set/shop=" + i + "/gone", "");
            remove("set/shop=" + i + "/gone");
        }
        assertThat(Flow.read(at("set"), SALE).filter(SALE.shop.ne("big")).toList())
                .containsExactlyInAnyOrderElementsOf(small.toList());

        String object = objects.stream()
                .filter(key -> key.contains("shop=big"))
                .findFirst()
                .orElseThrow();
        Path copy = Files.write(local.resolve("copy.parquet"), get(object));
        long column;
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ResultSet size = statement.executeQuery("SELECT sum(total_compressed_size) FROM parquet_metadata('"
                        + copy + "') WHERE path_in_schema = 'id'")) {
            assertThat(size.next()).isTrue();
            column = size.getLong(1);
        }
        assertThat(Flow.read(relayed("set"), SALE).filter(SALE.shop.eq("none")).count())
                .isZero();
        long listings = relay.received.get();
        relay.reset();
        Path ids = local.resolve("ids.csv");
        Flow.read(relayed("set"), SALE)
                .filter(SALE.shop.eq("big"))
                .select(SALE.id)
                .write(ids);
        assertThat(Files.readAllLines(ids).subList(1, 100_001))
                .isEqualTo(big.stream().map(sale -> Long.toString(sale.id())).toList());
        assertThat(relay.requests)
                .hasSizeLessThan(30)
                .filteredOn(request -> request.contains(".parquet") && !request.contains("?"))
                .isNotEmpty()
                .allMatch(request -> request.contains("big"));
        assertThat(relay.received.get() - listings).isBetween(column, column + 40_000);
        assertThat(Files.size(copy)).isGreaterThan(10 * column);

        sales(1, "a").write(Parquet.dataset(at("set")).replace());
        assertThat(tree()).hasSize(1);
    }

    @Test
    void largeFileGoesUpInPartsAndABrokenDownloadGoesOn() {
        List<Sale> rows = noise(180_000);
        Flow.of(SALE, rows).write(relayed("a.csv"));
        assertThat(relay.requests)
                .noneMatch(request -> request.contains(".schemas"))
                .filteredOn(request -> request.contains("partNumber"))
                .hasSize(3);
        assertThat(new String(get("a.csv"), UTF_8)
                        .lines()
                        .skip(1)
                        .map(line -> line.split(",", -1)[1])
                        .toList())
                .isEqualTo(rows.stream().map(Sale::note).toList());
        relay.reset();
        relay.dropAt = 15_000_000;
        assertThat(Flow.read(relayed("a.csv"), SALE).toList()).isEqualTo(rows);
        assertThat(relay.received.get()).isGreaterThan(relay.dropAt);
    }

    @Test
    void uploadIsAbortedWhenTheJobOrAPartFails() throws IOException {
        put("a.csv", "old");
        List<Sale> rows = noise(180_000);
        Flow<Sale> failing = Flow.of(SALE, rows).filter(sale -> 1 / (sale.equals(rows.get(179_999)) ? 0 : 1) > 0);
        assertThat(catchThrowable(() -> failing.write(relayed("a.csv")))).isNotNull();
        assertThat(relay.requests)
                .anyMatch(request -> request.contains("partNumber=1"))
                .noneMatch(request -> request.matches("POST .*uploadId.*"));
        assertThat(openUploads()).isEmpty();

        relay.refused = request -> request.contains("partNumber=2");
        assertThatThrownBy(() -> Flow.of(SALE, rows).write(relayed("a.csv")))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("403");
        assertThat(openUploads()).isEmpty();
        assertThat(tree()).containsExactly("a.csv");
        assertThat(get("a.csv")).asString(UTF_8).isEqualTo("old");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8 << 20, (48 << 20) + 1})
    void oneFileIsAnUnfinishedUploadAtItsOwnKeyUntilItIsPublished(int size) throws IOException {
        put("a.csv", "old");
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        Draft draft = new S3Storage().draft(relayed(".staged"), relayed("a.csv"));
        try (OutputStream out = draft.create()) {
            out.write(bytes);
        }
        assertThat(openUploads()).containsExactly(folder + "a.csv");
        assertThat(tree()).containsExactly("a.csv");
        assertThat(get("a.csv")).asString(UTF_8).isEqualTo("old");
        relay.reset();
        draft.publish();
        assertThat(relay.requests).singleElement().asString().matches("POST .*uploadId.*");
        assertThat(get("a.csv")).isEqualTo(bytes);
        assertThat(openUploads()).isEmpty();
    }

    @Test
    void writerGoesOnWhileAPartIsOnItsWay() throws IOException {
        CompletableFuture<Boolean> written = new CompletableFuture<>();
        relay.refused = request -> request.contains("partNumber=1")
                && !written.completeOnTimeout(false, 20, TimeUnit.SECONDS).join();
        try (OutputStream out = Upload.to(Key.of(relayed("a")))) {
            out.write(new byte[9 << 20]);
            assertThat(written.complete(true)).isTrue();
        }
        assertThat(get("a")).hasSize(9 << 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"POST .*uploads.*", "PUT .*partNumber.*", "POST .*uploadId.*"})
    void refusalOfAnyStepLeavesTheOldFileAndNoUpload(String step) throws IOException {
        put("a.csv", "old");
        relay.refused = request -> request.matches(step);
        assertThatThrownBy(() -> sales(1, "a").write(relayed("a.csv"))).hasMessageContaining("403");
        assertThat(openUploads()).isEmpty();
        assertThat(tree()).containsExactly("a.csv");
        assertThat(get("a.csv")).asString(UTF_8).isEqualTo("old");
    }

    @Test
    void sheetsOfAWorkbookGoUpWithTheProfileOfItsLocation() throws IOException {
        Excel file = Excel.file(relayed("a.xlsx"));
        Job.create()
                .write(sales(1, "a"), file.sheet("one"))
                .write(sales(2, "b"), file.sheet("two"))
                .run();
        assertThat(relay.requests).anyMatch(request -> request.matches("POST .*a.xlsx.*uploadId.*"));
        assertThat(Excel.file(at("a.xlsx")).sheetNames()).containsExactly("one", "two");
        assertThat(tree()).containsExactly("a.xlsx");
    }

    @Test
    void nextWriteAbortsTheUploadsOfAKilledOne() {
        s3.createMultipartUpload(request -> request.bucket(BUCKET).key(folder + "set/.schemas-staging/killed"));
        s3.createMultipartUpload(request -> request.bucket(BUCKET).key(folder + "set2/theirs"));
        sales(1, "a").write(Csv.dataset(at("set")));
        assertThat(openUploads()).containsExactly(folder + "set2/theirs");
    }

    @Test
    void largeObjectIsCopiedInParts() throws IOException {
        byte[] bytes = new byte[11 << 20];
        new Random(1).nextBytes(bytes);
        put("from", bytes);
        Copy.make(Key.of(relayed("from")), Key.of(relayed("to")), 5 << 20);
        assertThat(relay.requests)
                .filteredOn(request -> request.contains("partNumber"))
                .hasSize(3);
        assertThat(get("to")).isEqualTo(bytes);
    }

    @Test
    void lossOfTheStoreAtEveryStepLeavesTheOldRowsOrTheNew() {
        Set<List<Long>> outcomes = new HashSet<>();
        for (int changes = 0; ; changes++) {
            String set = "set" + changes;
            put(set + "/shop=a/part-0.csv", "id,note\n1,n\n".getBytes(UTF_8));
            put(set + "/shop=b/part-0.csv", "id,note\n2,n\n".getBytes(UTF_8));
            AtomicInteger left = new AtomicInteger(changes);
            relay.refused = request -> !request.matches("(GET|HEAD) .*")
                    && !request.contains(".schemas-lock")
                    && left.getAndDecrement() <= 0;
            Throwable failure = catchThrowable(
                    () -> sales(3, "b", "c").write(Csv.dataset(relayed(set)).replacePartitions()));
            boolean committed = failure == null || failure.getMessage().contains("the write is committed");
            List<Long> expected = committed ? List.of(1L, 3L, 4L) : List.of(1L, 2L);
            assertThat(ids(at(set))).as("after %d changes", changes).isEqualTo(expected);
            if (failure == null) {
                break;
            }
            outcomes.add(expected);
            sales(9).write(Csv.dataset(at(set)).append());
            assertThat(tree()).filteredOn(key -> key.startsWith(set + "/")).hasSameSizeAs(expected);
        }
        assertThat(outcomes).hasSize(2);
    }

    @Test
    void oneObjectIsReadWithNoRightToAnyOther() throws IOException {
        put("a.csv", "id,note,shop\n1,n,s\n");
        relay.refused = request -> !request.endsWith("/a.csv");
        assertThat(ids(relayed("a.csv"))).containsExactly(1L);
    }

    @Test
    void filesBehindEmptyFoldersAreFound() throws IOException {
        for (int i = 0; i < 5; i++) {
            put("set/shop=" + i + "/gone.csv", "");
            remove("set/shop=" + i + "/gone.csv");
        }
        put("set/shop=a/part-0.csv", "id,note\n1,n\n");
        assertThat(ids(at("set"))).containsExactly(1L);
    }

    @Test
    void marksForFoldersAreNotFiles() throws IOException {
        put("set/shop=a/", "");
        put("set/shop=a_$folder$", "");
        put("set/shop=a/part-0.csv", "id,note\n1,n\n");
        assertThat(ids(at("set").replace("s3:", "s3a:"))).containsExactly(1L);
    }

    @Test
    void uriIsDecoded() throws IOException {
        put("a b.csv", "id,note,shop\n1,n,s\n");
        assertThat(ids(Locations.of(URI.create(at("a%20b.csv"))))).containsExactly(1L);
    }

    @Test
    void mistakesAreExplainedWithoutSecrets() {
        assertThatThrownBy(() -> ids("s3://no-such-bucket/a.csv"))
                .hasMessageContaining("there is no bucket no-such-bucket");
        assertThatThrownBy(() -> ids("s3://wrong@tests/a.csv"))
                .hasMessageContaining("check the credentials")
                .hasMessageNotContaining("mistaken");
        assertThatThrownBy(() -> ids("s3://unknown@tests/a.csv")).hasMessageContaining("no such profile");
        assertThatThrownBy(() -> sales(1, "a").write(Csv.dataset("s3://key:SECRET/x@tests/set")))
                .hasMessageContaining("belong in the AWS settings")
                .hasMessageNotContaining("SECRET");
    }

    @Test
    void anotherProcessFindsItsSettingsInItsEnvironment() throws Exception {
        put("a.csv", "text");
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Executor.class.getName());
        builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
        builder.environment()
                .putAll(Map.of(
                        "AWS_ENDPOINT_URL", ENDPOINT,
                        "AWS_REGION", "us-east-1",
                        "AWS_ACCESS_KEY_ID", "dummy",
                        "AWS_SECRET_ACCESS_KEY", "dummysecret",
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "AWS_CONFIG_FILE", config.toString(),
                        "AWS_SHARED_CREDENTIALS_FILE", config + ".none"));
        Process executor =
                builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        try (ObjectOutputStream out = new ObjectOutputStream(executor.getOutputStream())) {
            out.writeObject(new DataFile(at("a.csv")));
        }
        assertThat(executor.getInputStream()).hasContent("text");
        assertThat(executor.waitFor()).isZero();
    }

    @Test
    void manualsExampleRuns() {
        String lake = at("lake");
        Flow<Sale> sales = sales(1, "Bonn", "Lyon");
        // snippet: s3
        sales.write(Parquet.dataset(lake + "/sales").replacePartitions());
        List<Sale> bonn =
                Flow.read(lake + "/sales", SALE).filter(SALE.shop.eq("Bonn")).toList();
        // end snippet
        assertThat(bonn).extracting(Sale::id).containsExactly(1L);
    }
}
