package dev.schemas.internal.plan;

import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/** Keeps rows by their index alone, in their order. */
public record Pick(String step, Plan input, Rows rows) implements Plan {
    /** Which indexes are kept. */
    public sealed interface Rows extends Serializable {
        /** Returns the index from which no row is kept, so that reading can stop there. */
        default long end() {
            return Long.MAX_VALUE;
        }

        /** Returns the same choice among the {@code count} rows from index {@code first} on, of {@code total} in all. */
        Rows within(long first, long count, long total);
    }

    /** The indexes from {@code from} up to {@code end}. */
    public record Range(long from, long end) implements Rows {
        @Override
        public Rows within(long first, long count, long total) {
            return new Range(Math.min(count, Math.max(0, from - first)), Math.min(count, Math.max(0, end - first)));
        }
    }

    /** The given indexes, which ascend. */
    public record Listed(List<Long> indexes) implements Rows {
        @Override
        public long end() {
            return indexes.isEmpty() ? 0 : indexes.get(indexes.size() - 1) + 1;
        }

        @Override
        public Rows within(long first, long count, long total) {
            return new Listed(indexes.stream()
                    .filter(index -> index >= first && index < first + count)
                    .map(index -> index - first)
                    .toList());
        }
    }

    /** Each index with a probability; the seed and the index alone decide. The first row has the index {@code start}. */
    public record Sample(double fraction, long seed, long start) implements Rows {
        @Override
        public Rows within(long first, long count, long total) {
            return new Sample(fraction, seed, start + first);
        }
    }

    /** The last indexes. */
    public record Last(long count) implements Rows {
        @Override
        public Rows within(long first, long size, long total) {
            return new Range(Math.max(0, total - count), total).within(first, size, total);
        }
    }

    @Override
    public RowType rowType() {
        return input.rowType();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public BitSet needs(int index, BitSet used) {
        return used;
    }

    @Override
    public String detail() {
        return rows.toString();
    }
}
