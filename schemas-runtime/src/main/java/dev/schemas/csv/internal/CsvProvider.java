package dev.schemas.csv.internal;

import dev.schemas.csv.Csv;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatProvider;
import java.util.Map;

/** Offers CSV for the extensions {@code csv} and {@code tsv}. */
public final class CsvProvider implements FormatProvider {
    @Override
    public Map<String, FileFormat> formats() {
        return Map.of(
                "csv", Csv.file("*.csv").format(), "tsv", Csv.file("*.tsv").format());
    }
}
