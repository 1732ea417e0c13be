package dev.schemas.internal.key;

import dev.schemas.io.TaskContext;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * A stable radix sort of row indexes, most significant bits first. Nulls come last. The rows are first cut into ranges
 * that are in order among themselves, which different threads can then finish.
 */
public final class Sorter {
    private static final int INSERTION_SORT_BELOW = 40;
    private static final int MOST_SORTED_ALONE = 1 << 18;

    private final SortWords keys;
    private final int[] rows;
    private final int[] spareRows;
    private final long[] words;
    private final long[] spareWords;
    private final int limit;

    /** A range that has none of the rows below this one is left as it is. */
    private int marked = Integer.MAX_VALUE;

    /** Rows that are equal in all words before this one; {@code filled} tells whether {@code words} holds it. */
    private record Range(int from, int to, int part, int depth, boolean filled) {}

    /** A stretch of the result, and the work that is left to put it in order. */
    public final class Stretch {
        private final List<Range> ranges;
        private final int from;
        private final int to;

        private Stretch(List<Range> ranges, int from, int to) {
            this.ranges = ranges;
            this.from = from;
            this.to = to;
        }

        /** Returns its rows in order. Different stretches may be sorted at once. */
        public int[] sort() {
            refine(new ArrayDeque<>(ranges), 0);
            return Arrays.copyOfRange(rows, from, to);
        }
    }

    /** Prepares to find the first {@code limit} rows. */
    public Sorter(List<Vector> keys, List<Boolean> descending, int size, long limit) {
        this.keys = new SortWords(keys, descending);
        this.rows = Selections.range(0, size);
        this.spareRows = new int[size];
        this.words = new long[size];
        this.spareWords = new long[size];
        this.limit = (int) Math.min(limit, size);
    }

    /** Returns the first {@code limit} rows in order, using this thread alone. */
    public static int[] sort(List<Vector> keys, List<Boolean> descending, int size, long limit) {
        List<Stretch> whole = new Sorter(keys, descending, size, limit).cut(size);
        return whole.isEmpty() ? new int[0] : whole.get(0).sort();
    }

    /** Returns all rows in order, using the job's threads if they are many. */
    public static int[] sort(List<Vector> keys, List<Boolean> descending, int size, TaskContext context) {
        if (size <= MOST_SORTED_ALONE) {
            return sort(keys, descending, size, size);
        }
        Sorter sorter = new Sorter(keys, descending, size, size);
        List<Supplier<int[]>> stretches = sorter.cut(MOST_SORTED_ALONE / 4).stream()
                .map(stretch -> context.fork(stretch::sort))
                .toList();
        int[] order = new int[size];
        int filled = 0;
        for (Supplier<int[]> stretch : stretches) {
            int[] rows = stretch.get();
            System.arraycopy(rows, 0, order, filled, rows.length);
            filled += rows.length;
        }
        return order;
    }

    /** Returns an order in which each of the first {@code marked} rows has its place, and the others lie between the right two. */
    public static int[] sortAround(List<Vector> keys, List<Boolean> descending, int size, int marked) {
        Sorter sorter = new Sorter(keys, descending, size, size);
        sorter.marked = marked;
        sorter.refine(sorter.whole(), 0);
        return sorter.rows;
    }

    /** Sorts just enough to cut the result into stretches of about {@code length} rows. */
    public List<Stretch> cut(int length) {
        List<Range> open = refine(whole(), length);
        open.sort(Comparator.comparingInt(Range::from));
        List<Stretch> stretches = new ArrayList<>();
        for (int from = 0, next = 0; from < limit; ) {
            int to = (int) Math.min((long) from + length, limit);
            int first = next;
            for (; next < open.size() && open.get(next).from < to; next++) {
                to = Math.max(to, Math.min(open.get(next).to, limit));
            }
            stretches.add(new Stretch(open.subList(first, next), from, to));
            from = to;
        }
        return stretches;
    }

    private Deque<Range> whole() {
        Deque<Range> work = new ArrayDeque<>();
        push(work, new Range(0, rows.length, 0, 0, false));
        return work;
    }

    /** Sorts ranges, except that it returns the unsorted ones of at most {@code leave} rows. */
    private List<Range> refine(Deque<Range> work, int leave) {
        List<Range> left = new ArrayList<>();
        for (Range range = work.poll(); range != null; range = work.poll()) {
            if (range.to - range.from <= leave) {
                left.add(range);
                continue;
            }
            if (!range.filled) {
                keys.fill(range.part, range.depth, rows, words, range.from, range.to);
            }
            if (range.to - range.from < INSERTION_SORT_BELOW) {
                insertionSort(range, range.from, range.to, work);
            } else {
                distribute(range, work);
            }
        }
        return left;
    }

    private void distribute(Range range, Deque<Range> work) {
        int from = range.from;
        int to = range.to;
        if (ascends(from, to)) {
            pushTies(range, from, to, work);
            return;
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, words[i]);
            max = Math.max(max, words[i]);
        }

        int bits = Math.min(11, 31 - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(max - min) - bits);
        int[] ends = new int[(int) ((max - min) >>> shift) + 2];
        for (int i = from; i < to; i++) {
            ends[(int) ((words[i] - min) >>> shift) + 1]++;
        }
        ends[0] = from;
        for (int bucket = 1; bucket < ends.length; bucket++) {
            ends[bucket] += ends[bucket - 1];
        }
        for (int i = from; i < to; i++) {
            int place = ends[(int) ((words[i] - min) >>> shift)]++;
            spareWords[place] = words[i];
            spareRows[place] = rows[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
        for (int bucket = 0, start = from; start < Math.min(to, limit); start = ends[bucket++]) {
            if (ends[bucket] - start >= INSERTION_SORT_BELOW) {
                push(work, new Range(start, ends[bucket], range.part, range.depth, true));
            } else if (ends[bucket] - start > 1 && rows[start] < marked) {
                insertionSort(range, start, ends[bucket], work);
            }
        }
    }

    private void insertionSort(Range range, int from, int to, Deque<Range> work) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = rows[i];
            int place = i;
            for (; place > from && words[place - 1] > word; place--) {
                words[place] = words[place - 1];
                rows[place] = rows[place - 1];
            }
            words[place] = word;
            rows[place] = row;
        }
        pushTies(range, from, to, work);
    }

    private boolean ascends(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (words[i - 1] > words[i]) {
                return false;
            }
        }
        return true;
    }

    private void pushTies(Range range, int from, int to, Deque<Range> work) {
        for (int start = from, end = from + 1; start < to; end++) {
            if (end == to || words[end] != words[start]) {
                if (end - start > 1) {
                    pushTie(range, start, end, work);
                }
                start = end;
            }
        }
    }

    private void pushTie(Range range, int from, int to, Deque<Range> work) {
        boolean deeper = keys.continues(range.part, words[from]);
        push(work, new Range(from, to, deeper ? range.part : range.part + 1, deeper ? range.depth + 1 : 0, false));
    }

    private void push(Deque<Range> work, Range range) {
        if (range.to - range.from > 1
                && range.from < limit
                && range.part < keys.partCount()
                && rows[range.from] < marked) {
            work.push(range);
        }
    }
}
