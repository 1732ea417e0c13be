package dev.schemas.parquet.internal.layout;

import dev.schemas.error.ValidationException;
import java.io.Serializable;

/**
 * The options that concern reading.
 *
 * @param utcClock whether an instant is the clock time that Hive shows, taken as UTC
 */
public record ReadOptions(
        boolean legacyCalendar, boolean utcClock, int maxPageBytes, int maxCellBytes, int maxColumns, int maxDepth)
        implements Serializable {
    public static final ReadOptions DEFAULT = new ReadOptions(false, false, 256 << 20, 64 << 20, 50_000, 200);

    /** For schemas and values that come from this process. */
    public static final ReadOptions UNLIMITED =
            new ReadOptions(false, false, Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);

    public ReadOptions {
        if (maxPageBytes < 1 || maxCellBytes < 1 || maxColumns < 1 || maxDepth < 1) {
            throw new ValidationException("a limit on size or nesting must be above zero");
        }
    }

    public ReadOptions withLegacyCalendar() {
        return new ReadOptions(true, utcClock, maxPageBytes, maxCellBytes, maxColumns, maxDepth);
    }

    public ReadOptions withUtcClock() {
        return new ReadOptions(legacyCalendar, true, maxPageBytes, maxCellBytes, maxColumns, maxDepth);
    }

    public ReadOptions withMaxPageBytes(int bytes) {
        return new ReadOptions(legacyCalendar, utcClock, bytes, maxCellBytes, maxColumns, maxDepth);
    }

    public ReadOptions withMaxCellBytes(int bytes) {
        return new ReadOptions(legacyCalendar, utcClock, maxPageBytes, bytes, maxColumns, maxDepth);
    }

    public ReadOptions withMaxColumns(int columns) {
        return new ReadOptions(legacyCalendar, utcClock, maxPageBytes, maxCellBytes, columns, maxDepth);
    }

    public ReadOptions withMaxDepth(int levels) {
        return new ReadOptions(legacyCalendar, utcClock, maxPageBytes, maxCellBytes, maxColumns, levels);
    }

    /** Refuses a page that would take more memory than the limit, before anything is allocated for it. */
    public int checkPage(long bytes) {
        if (bytes < 0) {
            throw Unreadable.damaged("a page has a negative size");
        }
        if (bytes > maxPageBytes) {
            throw Unreadable.pastLimit("a page takes " + bytes + " bytes", "maxPageBytes", maxPageBytes);
        }
        return (int) bytes;
    }

    public void checkCell(long bytes) {
        if (bytes > maxCellBytes) {
            throw Unreadable.pastLimit("a value takes " + bytes + " bytes", "maxCellBytes", maxCellBytes);
        }
    }

    public void checkColumns(int columns) {
        if (columns > maxColumns) {
            throw Unreadable.pastLimit("there are too many columns", "maxColumns", maxColumns);
        }
    }

    public void checkNesting(int levels) {
        if (levels > maxDepth) {
            throw Unreadable.pastLimit("the schema nests too deeply", "maxDepth", maxDepth);
        }
    }
}
