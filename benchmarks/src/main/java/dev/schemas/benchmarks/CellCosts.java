package dev.schemas.benchmarks;

import dev.schemas.Flow;
import dev.schemas.Table;
import dev.schemas.record.RecordSchema;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Times records into a table and out of it, on the same number of cells whatever their width. */
public final class CellCosts {
    private static final int CELLS = 12_700_000;
    private static final int RUNS = 25;

    private CellCosts() {}

    /** Takes a function that makes the record of a row from 1,024 words. */
    public static <T> void print(RecordSchema<T> schema, BiFunction<Integer, String[], T> make) {
        int width = schema.rowType().size();
        String[] words = IntStream.range(0, 1024).mapToObj(n -> "word" + n).toArray(String[]::new);
        List<T> records = IntStream.range(0, CELLS / width)
                .mapToObj(row -> make.apply(row, words))
                .toList();
        long in = Long.MAX_VALUE;
        long out = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            Table<T> table = Flow.of(schema, records).collect();
            long middle = System.nanoTime();
            long[] rows = {0};
            table.forEach(record -> rows[0]++);
            out = Math.min(out, System.nanoTime() - middle);
            in = Math.min(in, middle - start);
            if (rows[0] != records.size() || (run == 0 && !table.toList().equals(records))) {
                throw new IllegalStateException("other records came out than went in");
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%d components: %.1f ns a cell into a table, %.1f ns out of it%n",
                width,
                (double) in / CELLS,
                (double) out / CELLS);
    }
}
