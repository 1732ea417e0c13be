package dev.schemas.excel.internal;

import dev.schemas.excel.Excel;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatProvider;
import java.util.Map;

/** Offers Excel workbooks for the extension {@code xlsx}. */
public final class ExcelProvider implements FormatProvider {
    @Override
    public Map<String, FileFormat> formats() {
        return Map.of("xlsx", Excel.file("*.xlsx").format());
    }
}
