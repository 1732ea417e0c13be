package dev.schemas.batch;

import dev.schemas.error.BadRow;
import dev.schemas.error.RawRow;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the first fault of each row of one batch, then drops those rows. Used on one thread. */
public final class BatchFaults implements Faults {
    private final Origins origins;
    private final TreeMap<Integer, BadRow> bad = new TreeMap<>();

    private @Nullable BiFunction<Integer, BadRow, RawRow> rawRow;

    public BatchFaults(Origins origins) {
        this.origins = origins;
    }

    /** Also keeps each bad row's text, which {@code rawRow} gives when the rows are handed over. */
    public BatchFaults(Origins origins, IntFunction<RawRow> rawRow) {
        this.origins = origins;
        this.rawRow = (row, fault) -> rawRow.apply(row);
    }

    /** Says where each bad row's text comes from, unless the constructor did. */
    public void orRawRows(BiFunction<Integer, BadRow, RawRow> otherwise) {
        rawRow = rawRow != null ? rawRow : otherwise;
    }

    @Override
    public void report(
            int row, @Nullable String column, @Nullable String value, String rule, @Nullable Throwable cause) {
        bad.computeIfAbsent(row, at -> new BadRow(origins.at(at), column, value, rule, cause, null));
    }

    public boolean isEmpty() {
        return bad.isEmpty();
    }

    public boolean isBad(int row) {
        return !bad.isEmpty() && bad.containsKey(row);
    }

    /** Returns the bad rows by their index in the batch, in ascending order. */
    public Map<Integer, BadRow> byRow() {
        return Collections.unmodifiableMap(bad);
    }

    /** Hands the bad rows to {@code rejects} in order. */
    public void sendTo(Rejects rejects) {
        bad.forEach((row, fault) ->
                rejects.add(origins.ordinal(row), rawRow == null ? fault : fault.withRaw(rawRow.apply(row, fault))));
    }

    /** Hands the bad rows to {@code rejects} in order, and returns the others. */
    public Batch dropFrom(Batch batch, Rejects rejects) {
        if (bad.isEmpty()) {
            return batch;
        }
        sendTo(rejects);
        int[] good = IntStream.range(0, batch.size()).filter(row -> !isBad(row)).toArray();
        return batch.gather(good, good.length);
    }
}
