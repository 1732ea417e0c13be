package faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A prefix in the store of .ci/servers. */
final class S3 implements Store {
    private static final String BUCKET = "faults";

    private final S3Client s3;
    private final String prefix;

    S3(Path folder) {
        String endpoint = Store.server("SCHEMAS_TEST_S3");
        assertThat(endpoint).startsWith("http://127.0.0.1:");
        Map.of(
                        "aws.endpointUrlS3", endpoint,
                        "aws.region", "us-east-1",
                        "aws.accessKeyId", "dummy",
                        "aws.secretAccessKey", "dummysecret",
                        "aws.disableEc2Metadata", "true",
                        "aws.configFile", folder.resolve("none").toString(),
                        "aws.sharedCredentialsFile", folder.resolve("none").toString())
                .forEach(System::setProperty);
        s3 = S3Client.builder().forcePathStyle(true).build();
        prefix = Store.nameFor(folder);
        if (s3.listBuckets().buckets().stream()
                .noneMatch(bucket -> bucket.name().equals(BUCKET))) {
            s3.createBucket(request -> request.bucket(BUCKET));
        }
    }

    @Override
    public String address() {
        return "s3://" + BUCKET + "/" + prefix;
    }

    private List<S3Object> objects() {
        return s3.listObjectsV2(request -> request.bucket(BUCKET).prefix(prefix))
                .contents();
    }

    private void delete(String part) {
        objects().stream()
                .filter(object -> object.key().contains(part))
                .forEach(object ->
                        s3.deleteObject(request -> request.bucket(BUCKET).key(object.key())));
    }

    @Override
    public List<String> inventory() {
        return Stream.concat(
                        objects().stream().map(object -> object.key() + " " + object.eTag()),
                        s3
                                .listMultipartUploads(
                                        request -> request.bucket(BUCKET).prefix(prefix))
                                .uploads()
                                .stream()
                                .map(upload -> "upload of " + upload.key()))
                .sorted()
                .toList();
    }

    @Override
    public void setFull(boolean full) {
        abort("the S3 protocol has no way to fill a bucket");
    }

    @Override
    public String whenFull() {
        return abort("the S3 protocol has no way to fill a bucket");
    }

    @Override
    public void lapseLocks() {
        delete("/.schemas-lock/");
    }

    @Override
    public boolean poolsConnections() {
        return true;
    }

    @Override
    public void drop() {
        try (s3) {
            delete(prefix);
        }
    }
}
