package dev.schemas.s3;

import dev.schemas.error.ValidationException;
import dev.schemas.file.Locations;
import dev.schemas.file.RemoteFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * An object's key, or the start of some, and the single requests about it.
 *
 * @param root the location up to the end of the bucket
 * @param profile empty for the SDK's usual settings
 */
record Key(String root, String profile, String bucket, String name) implements RemoteFile {
    private static final Pattern LOCATION =
            Pattern.compile("(?s)(\\w+://(?:([\\w.+-]+)@)?([a-zA-Z0-9][\\w.-]*))(?:/(.*))?");
    private static final int MOST_DELETED_AT_ONCE = 1000;
    private static final int NO_SUCH_RANGE = 416;

    record Head(long size, Instant modified) {}

    static Key of(String location) {
        Matcher parts = LOCATION.matcher(location);
        if (!parts.matches()) {
            throw new ValidationException(Locations.withoutSecrets(location) + ": write s3://bucket/key, or"
                    + " s3://profile@bucket/key; credentials and the endpoint belong in the AWS settings");
        }
        return new Key(parts.group(1), orEmpty(parts.group(2)), parts.group(3), orEmpty(parts.group(4)));
    }

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }

    <T> T ask(Requests.Request<T> request) throws IOException {
        return Requests.make(this, request);
    }

    Optional<Head> head() throws IOException {
        try {
            HeadObjectResponse head =
                    ask(s3 -> s3.headObject(request -> request.bucket(bucket).key(name)));
            return Optional.of(new Head(head.contentLength(), head.lastModified()));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    @Override
    public Answer fetch(@Nullable String range) throws IOException {
        try {
            ResponseInputStream<GetObjectResponse> body = ask(s3 ->
                    s3.getObject(request -> request.bucket(bucket).key(name).range(range)));
            GetObjectResponse response = body.response();
            long length = response.contentLength() == null ? -1 : response.contentLength();
            return new Answer(Requests.checked(body), length, response.contentRange(), response.eTag(), body::abort);
        } catch (IOException e) {
            if (range != null && e.getCause() instanceof S3Exception refusal && refusal.statusCode() == NO_SUCH_RANGE) {
                return fetch(null);
            }
            throw e;
        }
    }

    void delete() throws IOException {
        ask(s3 -> s3.deleteObject(request -> request.bucket(bucket).key(name)));
    }

    /** Deletes keys of one bucket. */
    static void deleteEach(List<Key> keys) throws IOException {
        for (int from = 0; from < keys.size(); from += MOST_DELETED_AT_ONCE) {
            Key first = keys.get(from);
            List<ObjectIdentifier> objects = keys.stream()
                    .skip(from)
                    .limit(MOST_DELETED_AT_ONCE)
                    .map(key -> ObjectIdentifier.builder().key(key.name).build())
                    .toList();
            // The request succeeds even if it deletes nothing.
            List<S3Error> errors = first.ask(s3 -> s3.deleteObjects(request -> request.bucket(first.bucket)
                            .delete(delete -> delete.objects(objects).quiet(true))))
                    .errors();
            if (!errors.isEmpty()) {
                throw new IOException("S3 did not delete " + errors.get(0).key() + ": "
                        + errors.get(0).message());
            }
        }
    }

    @Override
    public String toString() {
        return root + "/" + name;
    }
}
