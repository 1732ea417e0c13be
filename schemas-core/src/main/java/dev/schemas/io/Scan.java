package dev.schemas.io;

import java.io.Serializable;
import java.util.List;

/**
 * A planned read.
 *
 * @param splits in the order of their rows
 * @param ignoredColumns the source's columns that no field takes
 * @param absentFields the fields that the source lacks, which get their default or null
 */
public record Scan(List<Split> splits, List<String> ignoredColumns, List<String> absentFields) implements Serializable {
    public Scan {
        splits = List.copyOf(splits);
        ignoredColumns = List.copyOf(ignoredColumns);
        absentFields = List.copyOf(absentFields);
    }

    /** Joins scans into one that reads them in turn. */
    public static Scan concat(List<Scan> scans) {
        return new Scan(
                scans.stream().flatMap(scan -> scan.splits.stream()).toList(),
                scans.stream()
                        .flatMap(scan -> scan.ignoredColumns.stream())
                        .distinct()
                        .toList(),
                scans.stream()
                        .flatMap(scan -> scan.absentFields.stream())
                        .distinct()
                        .toList());
    }
}
