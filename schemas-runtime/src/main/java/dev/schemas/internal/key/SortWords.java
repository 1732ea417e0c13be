package dev.schemas.internal.key;

import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Presents sort keys as a series of 64-bit words for each row, such that comparing the words as signed longs, one
 * after the other, orders the rows. Text takes a word for every seven bytes.
 */
public final class SortWords {
    private static final int BYTES_IN_WORD = 7;

    private final List<Part> parts = new ArrayList<>();

    /** Words come from {@code values}; from its null mask if {@code nullFlag}; XOR with {@code flip} sets the direction. */
    private record Part(Vector values, boolean nullFlag, long flip) {}

    SortWords(List<Vector> keys, List<Boolean> descending) {
        for (int i = 0; i < keys.size(); i++) {
            Vector key = keys.get(i) instanceof DictionaryVector encoded
                            && encoded.dictionary().size() <= encoded.size() / 4
                    ? encoded.expand(ranks(encoded.dictionary()))
                    : keys.get(i).flat();
            long flip = descending.get(i) ? -1 : 0;
            if (Selections.any(key.nulls(), key.size())) {
                parts.add(new Part(key, true, 0));
            }
            if (key instanceof WideDecimalVector decimals) {
                parts.add(new Part(new LongVector(key.size(), decimals.high(), key.nulls()), false, flip));
                parts.add(new Part(
                        new LongVector(key.size(), decimals.low(), key.nulls()), false, flip ^ Long.MIN_VALUE));
            } else {
                parts.add(new Part(key, false, flip));
            }
        }
    }

    /** Numbers the entries of a dictionary in their order, with equal ones alike. */
    private static LongVector ranks(BytesVector dictionary) {
        BytesVector entries = dictionary.withNulls(null);
        int[] order = Sorter.sort(List.of(entries), List.of(false), entries.size(), entries.size());
        long[] ranks = new long[order.length];
        for (int place = 1; place < order.length; place++) {
            ranks[order[place]] =
                    ranks[order[place - 1]] + (entries.compare(order[place], entries, order[place - 1]) == 0 ? 0 : 1);
        }
        return new LongVector(ranks.length, ranks, null);
    }

    /** Returns one word for each value, such that a value with a lesser word comes first. */
    public static long[] leading(Vector key, boolean descending) {
        Vector flat = key.flat();
        int size = flat.size();
        long[] words = new long[size];
        if (flat instanceof WideDecimalVector wide) {
            Arrays.setAll(
                    words,
                    row -> wide.high()[row] == wide.low()[row] >> 63
                            ? wide.low()[row]
                            : Long.MAX_VALUE ^ (wide.high()[row] >> 63));
            flat = new LongVector(size, words, null);
        }
        fill(flat, descending ? -1 : 0, 0, Selections.range(0, size), words, 0, size);
        boolean[] nulls = key.nulls();
        for (int row = 0; nulls != null && row < size; row++) {
            words[row] = nulls[row] ? Long.MAX_VALUE : words[row];
        }
        return words;
    }

    int partCount() {
        return parts.size();
    }

    /** Tells whether rows that share this word have a further word in the same part. */
    boolean continues(int part, long word) {
        Part of = parts.get(part);
        return !of.nullFlag && of.values instanceof BytesVector && ((word ^ of.flip) & 0xFF) > BYTES_IN_WORD;
    }

    /** Writes one word for each of a range of rows, which are equal in all earlier words. */
    void fill(int part, int depth, int[] rows, long[] words, int from, int to) {
        Part of = parts.get(part);
        long flip = of.flip;
        if (of.nullFlag) {
            for (int i = from; i < to; i++) {
                words[i] = of.values.isNull(rows[i]) ? 1 : 0;
            }
        } else if (of.values.isNull(rows[from])) {
            Arrays.fill(words, from, to, flip);
        } else {
            fill(of.values, flip, depth, rows, words, from, to);
        }
    }

    private static void fill(Vector key, long flip, int depth, int[] rows, long[] words, int from, int to) {
        if (key instanceof LongVector longs) {
            long[] values = longs.values();
            for (int i = from; i < to; i++) {
                words[i] = values[rows[i]] ^ flip;
            }
        } else if (key instanceof DoubleVector doubles) {
            double[] values = doubles.values();
            for (int i = from; i < to; i++) {
                words[i] = KeyParts.orderedBits(values[rows[i]]) ^ flip;
            }
        } else {
            byte[] data = key.asBytes().data();
            int[] offsets = key.asBytes().offsets();
            for (int i = from; i < to; i++) {
                int start = offsets[rows[i]] + depth * BYTES_IN_WORD;
                int left = offsets[rows[i] + 1] - start;
                long word = Long.reverseBytes(Hashes.word(data, start, Math.min(left, BYTES_IN_WORD)));
                words[i] = (word | Math.min(left, BYTES_IN_WORD + 1)) ^ Long.MIN_VALUE ^ flip;
            }
        }
    }
}
