package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.StoredAs;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes vectors of stored values from consecutive ranges of pages: longs, doubles or bytes, by the physical type. It
 * copies densely, and then spreads the values around the nulls.
 */
final class ValueCopier {
    record Range(PageValues values, int from, int count) {}

    private final StoredAs storedAs;
    private final @Nullable DictionaryPage dictionary;
    private int[] scratch = new int[0];
    private @Nullable PageValues runsOf;
    private @Nullable Runs runs;

    ValueCopier(StoredAs storedAs, @Nullable DictionaryPage dictionary) {
        this.storedAs = storedAs;
        this.dictionary = dictionary;
    }

    /** Returns {@code size} values, of which the ranges, none of them empty, hold those that are not null. */
    Vector copy(List<Range> ranges, int size, boolean @Nullable [] nulls) {
        if (storedAs.physical().isBytes()) {
            boolean indexed = !ranges.isEmpty();
            for (Range range : ranges) {
                indexed &= range.values instanceof PageValues.Packed;
            }
            return indexed ? indexes(ranges, size, nulls) : bytes(ranges, size, nulls);
        }
        return storedAs.physical().isFloating() ? doubles(ranges, size, nulls) : longs(ranges, size, nulls);
    }

    private Vector longs(List<Range> ranges, int size, boolean @Nullable [] nulls) {
        long[] out = new long[size];
        int at = 0;
        for (Range range : ranges) {
            if (range.values instanceof PageValues.Fixed fixed) {
                int from = fixed.from() + range.from * storedAs.width();
                if (storedAs.width() == Long.BYTES) {
                    LittleEndian.view(fixed.bytes(), from, range.count * Long.BYTES)
                            .asLongBuffer()
                            .get(out, at, range.count);
                } else {
                    widen(fixed.bytes(), from, out, at, range.count);
                }
            } else {
                boolean indexes = ((PageValues.Packed) range.values).indexes();
                pick(indexes ? entries().asLongs().values() : new long[] {0, 1}, unpack(range), out, at, range.count);
            }
            at += range.count;
        }
        if (nulls != null) {
            Spreading.longs(out, at, nulls);
        }
        return new LongVector(size, out, nulls);
    }

    private static void widen(byte[] in, int from, long[] out, int at, int count) {
        for (int i = 0; i < count; i++) {
            out[at + i] = LittleEndian.getInt(in, from + 4 * i);
        }
    }

    private static void pick(long[] entries, int[] ids, long[] out, int at, int count) {
        for (int i = 0; i < count; i++) {
            out[at + i] = entries[index(ids[i], entries.length)];
        }
    }

    private Vector doubles(List<Range> ranges, int size, boolean @Nullable [] nulls) {
        double[] out = new double[size];
        int at = 0;
        for (Range range : ranges) {
            if (!(range.values instanceof PageValues.Fixed fixed)) {
                pick(entries().asDoubles().values(), unpack(range), out, at, range.count);
            } else if (storedAs.width() == Double.BYTES) {
                LittleEndian.view(fixed.bytes(), fixed.from() + range.from * Double.BYTES, range.count * Double.BYTES)
                        .asDoubleBuffer()
                        .get(out, at, range.count);
            } else {
                widen(fixed.bytes(), fixed.from() + range.from * Float.BYTES, out, at, range.count);
            }
            at += range.count;
        }
        if (nulls != null) {
            Spreading.doubles(out, at, nulls);
        }
        return new DoubleVector(size, out, nulls);
    }

    private static void widen(byte[] in, int from, double[] out, int at, int count) {
        for (int i = 0; i < count; i++) {
            out[at + i] = Float.intBitsToFloat(LittleEndian.getInt(in, from + 4 * i));
        }
    }

    private static void pick(double[] entries, int[] ids, double[] out, int at, int count) {
        for (int i = 0; i < count; i++) {
            out[at + i] = entries[index(ids[i], entries.length)];
        }
    }

    private Vector indexes(List<Range> ranges, int size, boolean @Nullable [] nulls) {
        int[] ids = new int[size];
        int at = 0;
        for (Range range : ranges) {
            runs(range).read(ids, at, range.count);
            at += range.count;
        }
        checkIndexes(ids, at);
        if (nulls != null) {
            Spreading.ints(ids, at, nulls);
        }
        return new DictionaryVector(size, entries().asBytes(), ids, nulls);
    }

    private Vector bytes(List<Range> ranges, int size, boolean @Nullable [] nulls) {
        List<PageValues.Variable> parts = new ArrayList<>(ranges.size());
        int length = 0;
        for (Range range : ranges) {
            PageValues.Variable part = asVariable(range);
            parts.add(part);
            length = Math.addExact(length, part.offsets()[range.count] - part.offsets()[0]);
        }
        byte[] data = new byte[length];
        int[] offsets = new int[size + 1];
        int at = 0;
        for (PageValues.Variable part : parts) {
            int[] ends = part.offsets();
            int shift = offsets[at] - ends[0];
            System.arraycopy(part.bytes(), ends[0], data, offsets[at], ends[ends.length - 1] - ends[0]);
            shift(ends, shift, offsets, at);
            at += ends.length - 1;
        }
        if (nulls != null) {
            Spreading.offsets(offsets, at, nulls);
        }
        return new BytesVector(size, data, offsets, nulls);
    }

    private static void shift(int[] ends, int shift, int[] offsets, int at) {
        for (int i = 1; i < ends.length; i++) {
            offsets[at + i] = ends[i] + shift;
        }
    }

    /** Returns exactly the values of a range. */
    private PageValues.Variable asVariable(Range range) {
        if (range.values instanceof PageValues.Variable all) {
            return new PageValues.Variable(
                    all.bytes(), Arrays.copyOfRange(all.offsets(), range.from, range.from + range.count + 1));
        }
        if (range.values instanceof PageValues.Fixed fixed) {
            int[] offsets = new int[range.count + 1];
            for (int i = 0; i <= range.count; i++) {
                offsets[i] = fixed.from() + (range.from + i) * storedAs.width();
            }
            return new PageValues.Variable(fixed.bytes(), offsets);
        }
        int[] ids = unpack(range);
        checkIndexes(ids, range.count);
        BytesVector picked = entries().asBytes().gather(ids, range.count);
        return new PageValues.Variable(picked.data(), picked.offsets());
    }

    private void checkIndexes(int[] ids, int count) {
        int last = entries().size() - 1;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= ids[i] | (last - ids[i]);
        }
        if (signs < 0) {
            throw pastDictionary();
        }
    }

    /** The compiler merges this check with that of the array. */
    private static int index(int id, int size) {
        if (id < 0 || id >= size) {
            throw pastDictionary();
        }
        return id;
    }

    private static Unreadable pastDictionary() {
        return Unreadable.damaged("a page points past the end of its dictionary");
    }

    private int[] unpack(Range range) {
        if (scratch.length < range.count) {
            scratch = new int[range.count];
        }
        runs(range).read(scratch, 0, range.count);
        return scratch;
    }

    @SuppressWarnings("ReferenceEquality")
    private Runs runs(Range range) {
        if (runs == null || runsOf != range.values) {
            runsOf = range.values;
            runs = ((PageValues.Packed) range.values).reader().get();
            runs.skip(range.from, 0);
        }
        return runs;
    }

    private Vector entries() {
        if (dictionary == null) {
            throw Unreadable.damaged("a page needs a dictionary that is missing");
        }
        return dictionary.entries();
    }
}
