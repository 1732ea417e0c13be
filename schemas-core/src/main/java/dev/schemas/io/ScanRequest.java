package dev.schemas.io;

import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a job wants from a source. Its batches have one column for each field of {@code rowType}.
 *
 * @param used the indexes of the fields that the job looks at; the others are checked, but may arrive as nulls
 * @param hints conditions that the job will apply anyway, by which a source may skip rows
 * @param rows how many of its first rows a source need give, bad ones included; else {@link #ALL_ROWS}
 */
public record ScanRequest(RowType rowType, Set<Integer> used, List<FilterHint> hints, long rows)
        implements Serializable {
    public static final long ALL_ROWS = Long.MAX_VALUE;

    public ScanRequest {
        used = Set.copyOf(used);
        hints = List.copyOf(hints);
    }

    public ScanRequest(RowType rowType, Set<Integer> used, List<FilterHint> hints) {
        this(rowType, used, hints, ALL_ROWS);
    }

    /** Asks for every field of every row. */
    public static ScanRequest all(RowType rowType) {
        return new ScanRequest(
                rowType, Set.copyOf(IntStream.range(0, rowType.size()).boxed().toList()), List.of());
    }
}
