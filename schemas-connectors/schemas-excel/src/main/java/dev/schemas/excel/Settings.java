package dev.schemas.excel;

import dev.schemas.file.Options;
import dev.schemas.text.Spelling;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of an {@link Excel}. Only a fresh copy is ever changed. */
final class Settings extends Options<Settings> {
    @Nullable
    String sheet;

    @Nullable
    Range range;

    HeaderRule header = HeaderRule.SEARCH;
    List<String> columns = List.of();

    /** Negative where notes below the table are told by their looks. */
    int skipLastRows = -1;

    List<String> nullValues = List.of();
    List<String> mayBeMissing = List.of();

    @Nullable
    ZoneId zone;

    @Nullable
    Spelling numbers;

    @Nullable
    Spelling dates;

    boolean keepEmptyRows;
    boolean inferFromAllRows;
    boolean replace;
    int maxRowBytes = 64 << 20;
    int maxInflation = 200;

    /** Where the names of the columns are. */
    enum HeaderRule {
        SEARCH,
        FIRST_ROW,
        ABSENT
    }

    String sheetToWrite() {
        return sheet != null ? sheet : "Sheet1";
    }
}
