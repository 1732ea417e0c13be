package dev.schemas.buckets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.schemas.document.SchemaDocument;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.Storage;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a folder of buckets says about itself.
 *
 * @param files the data files, as paths below the folder
 */
record Manifest(String hash, int count, List<String> keys, RowType rowType, List<String> files) {
    static final String FILE = "_buckets.json";
    static final String COLUMN = "schemas_bucket";
    static final int MAX_COUNT = 1024;

    private static final int VERSION = 1;
    private static final int MAX_BYTES = 16 << 20;
    private static final Pattern DATA_FILE = Pattern.compile(COLUMN + "=(\\d{1,4})/[^/]+");
    /** As a double, the bound of a decimal field would change. */
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** Returns the bucket that a file is in, or -1 if its path names none. */
    static int bucketOf(String file) {
        Matcher path = DATA_FILE.matcher(file);
        return path.matches() ? Integer.parseInt(path.group(1)) : -1;
    }

    static Manifest read(Storage storage, String path) throws IOException {
        JsonNode json;
        try (InputStream in = storage.stream(path)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw damaged(path, "it is larger than 16 MiB");
            }
            json = JSON.readTree(bytes);
        } catch (JsonProcessingException | CharConversionException | NumberFormatException e) {
            throw damaged(path, "it is not JSON");
        }
        if (!json.path("version").isInt()) {
            throw damaged(path, "it has no version");
        }
        if (json.path("version").intValue() != VERSION) {
            throw new ValidationException(path + ": the manifest has version " + json.path("version")
                    + ", and this library reads version " + VERSION + "; upgrade it, or partition the data again");
        }
        Manifest manifest = new Manifest(
                json.path("hash").asText(),
                json.path("buckets").intValue(),
                texts(json.path("keys")),
                rowType(path, json.path("schema")),
                texts(json.path("files")));
        if (!manifest.isConsistent()) {
            throw damaged(path, "its buckets, keys, schema and files do not fit each other");
        }
        return manifest;
    }

    void write(Storage storage, String path) throws IOException {
        ObjectNode json = JSON.createObjectNode()
                .put("version", VERSION)
                .put("hash", hash)
                .put("buckets", count);
        json.set("keys", JSON.valueToTree(keys));
        json.set("schema", JSON.readTree(SchemaDocument.write(new TableSchema("buckets", rowType))));
        json.set("files", JSON.valueToTree(files));
        String staged = storage.stagingPath(path);
        try {
            try (OutputStream out = storage.create(staged, path)) {
                out.write((json.toPrettyString() + "\n").getBytes(UTF_8));
            }
            storage.publish(staged, path);
        } finally {
            storage.delete(staged);
        }
    }

    private boolean isConsistent() {
        return count >= 1
                && count <= MAX_COUNT
                && !keys.isEmpty()
                && rowType.columns().containsAll(keys)
                && files.stream().map(Manifest::bucketOf).allMatch(bucket -> bucket >= 0 && bucket < count);
    }

    private static RowType rowType(String path, JsonNode document) {
        try {
            return SchemaDocument.read(document.toString()).rowType();
        } catch (ValidationException e) {
            throw damaged(path, "its schema cannot be read (" + e.getMessage() + ")");
        }
    }

    private static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(element -> texts.add(element.asText()));
        return List.copyOf(texts);
    }

    private static DataException damaged(String path, String why) {
        return new DataException(path + ": the manifest is damaged, as " + why + "; partition the data again");
    }
}
