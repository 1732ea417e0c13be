package dev.schemas.s3;

import dev.schemas.file.RemoteStorage.Entry;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Lists the keys that start with a prefix. */
final class Listings {
    private Listings() {}

    /** Tells whether anything is below a prefix that ends in a slash, if only an empty folder or its own mark. */
    static boolean any(Key prefix) throws IOException {
        ListObjectsV2Response page = prefix.ask(
                s3 -> s3.listObjectsV2(request(prefix).delimiter("/").maxKeys(1).build()));
        return !page.contents().isEmpty() || !page.commonPrefixes().isEmpty();
    }

    /** Lists up to the next slash. */
    static List<Entry> children(Key prefix) throws IOException {
        return prefix.ask(s3 -> {
            List<Entry> entries = new ArrayList<>();
            for (ListObjectsV2Response page :
                    s3.listObjectsV2Paginator(request(prefix).delimiter("/").build())) {
                entries.addAll(files(prefix, page.contents()));
                page.commonPrefixes()
                        .forEach(folder -> entries.add(new Entry(
                                prefix.root() + "/" + folder.prefix().replaceFirst("/\\z", ""), true, Instant.EPOCH)));
            }
            return entries;
        });
    }

    /** Lists the files at any depth. */
    static List<Entry> all(Key prefix) throws IOException {
        return prefix.ask(s3 -> files(prefix, objects(s3, prefix)));
    }

    /**
     * SeaweedFS counts empty folders towards a page, and then calls that page the last. So the word of a store other
     * than Amazon's is checked, by asking for what follows the last key.
     */
    private static List<S3Object> objects(S3Client s3, Key prefix) {
        Map<String, S3Object> objects = new LinkedHashMap<>();
        String last = null;
        int before;
        do {
            before = objects.size();
            for (S3Object object : s3.listObjectsV2Paginator(
                            request(prefix).startAfter(last).build())
                    .contents()) {
                objects.put(object.key(), object);
                last = object.key();
            }
        } while (objects.size() > before && !Clients.isAmazon(s3));
        return List.copyOf(objects.values());
    }

    /** Passes over the marks that consoles and Hadoop leave for folders. */
    private static List<Entry> files(Key prefix, List<S3Object> objects) {
        return objects.stream()
                .filter(object -> !object.key().endsWith("/") && !object.key().endsWith("_$folder$"))
                .map(object -> new Entry(prefix.root() + "/" + object.key(), false, object.lastModified()))
                .toList();
    }

    /** A key may hold characters that XML cannot. The SDK decodes the answer. */
    private static ListObjectsV2Request.Builder request(Key prefix) {
        return ListObjectsV2Request.builder()
                .bucket(prefix.bucket())
                .prefix(prefix.name())
                .encodingType(EncodingType.URL);
    }
}
