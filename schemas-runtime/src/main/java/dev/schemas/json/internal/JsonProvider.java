package dev.schemas.json.internal;

import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatProvider;
import dev.schemas.json.Json;
import java.util.Map;

/** Offers JSON for the extensions {@code json}, {@code jsonl} and {@code ndjson}. */
public final class JsonProvider implements FormatProvider {
    @Override
    public Map<String, FileFormat> formats() {
        FileFormat lines = Json.file("*.jsonl").format();
        return Map.of("json", Json.file("*.json").format(), "jsonl", lines, "ndjson", lines);
    }
}
