package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.schemas.file.Options;
import org.jspecify.annotations.Nullable;

/** The options of a {@link Json}. Only a fresh copy is ever changed. */
final class Settings extends Options<Settings> {
    Form form = Form.ARRAY;

    @Nullable
    String typeKey;

    String charset = UTF_8.name();
    boolean omitNulls;
    boolean inferFromAllRows;
    int maxRowBytes = 64 << 20;
    int maxColumns = 50_000;
    int maxDepth = 200;
    int blockBytes = 256 << 10;

    /** How rows are laid out in a file. */
    enum Form {
        LINES,
        ARRAY,
        DOCUMENT
    }

    /** Jackson never converts a value here, and the limit on a row bounds them all, so it limits only the depth. */
    JsonFactory newFactory() {
        return JsonFactory.builder()
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }
}
