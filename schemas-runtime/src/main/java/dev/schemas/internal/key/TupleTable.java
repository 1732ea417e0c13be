package dev.schemas.internal.key;

import dev.schemas.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers tuples of small numbers, by packing each into one long. When a member outgrows its bits the tuples are packed
 * anew, and when a long cannot hold them all, the first members get a table of their own.
 */
final class TupleTable {
    /** The sign stays clear, so that a tuple with a -1 in it is never found. */
    private static final int MOST_BITS = 63;

    /** Tuples of up to this many bits are packed tightly, so that they can index an array. */
    private static final int TIGHT_BITS = 22;

    private LongTable packed = new LongTable();
    private int[] bits;
    private @Nullable Halves halves;

    /** A member of the tuples: its number in each row, which is below {@code bound}, or -1. */
    record Member(int[] numbers, int bound) {}

    /** {@code head} numbers the first {@code width} members, and {@code tail} that number with the others. */
    private record Halves(int width, TupleTable head, TupleTable tail) {
        int[] number(List<Member> members, int size, boolean add) {
            List<Member> rest = new ArrayList<>(members.subList(width - 1, members.size()));
            rest.set(0, new Member(head.number(members.subList(0, width), size, add), head.size()));
            return tail.number(rest, size, add);
        }
    }

    TupleTable(int members) {
        bits = new int[members];
    }

    /** Returns each row's number. A new tuple gets the next number if {@code add}, else -1. */
    int[] number(List<Member> members, int size, boolean add) {
        if (add && halves == null) {
            makeRoom(members);
        }
        if (halves != null) {
            return halves.number(members, size, add);
        }
        long[] keys = new long[size];
        for (int i = 0, shift = 0; i < bits.length; shift += bits[i++]) {
            pack(members.get(i).numbers(), shift, keys);
        }
        return packed.number(new LongVector(size, keys, null), add);
    }

    int size() {
        return halves == null ? packed.size() : halves.tail.size();
    }

    long bytes() {
        return halves == null ? packed.bytes() : halves.head.bytes() + halves.tail.bytes();
    }

    private static void pack(int[] numbers, int shift, long[] keys) {
        for (int row = 0; row < keys.length; row++) {
            keys[row] |= (long) numbers[row] << shift;
        }
    }

    private void makeRoom(List<Member> members) {
        int[] needed = new int[bits.length];
        boolean fits = true;
        for (int i = 0; i < bits.length; i++) {
            needed[i] =
                    32 - Integer.numberOfLeadingZeros(Math.max(1, members.get(i).bound()) - 1);
            fits &= needed[i] <= bits[i];
        }
        if (fits) {
            return;
        }
        long[] keys = packed.keys();
        List<Member> known = new ArrayList<>();
        for (int i = 0, shift = 0; i < bits.length; shift += bits[i++]) {
            known.add(new Member(unpack(keys, shift, bits[i]), members.get(i).bound()));
        }
        packed = new LongTable();
        int total = IntStream.of(needed).sum();
        if (total > MOST_BITS) {
            int width = bits.length / 2 + 1;
            halves = new Halves(width, new TupleTable(width), new TupleTable(bits.length - width + 1));
        } else {
            int spare = total <= TIGHT_BITS ? 0 : (MOST_BITS - total) / bits.length;
            bits = IntStream.of(needed).map(least -> least + spare).toArray();
        }
        // They are added in the order of their numbers, and so keep them.
        number(known, keys.length, true);
    }

    private static int[] unpack(long[] keys, int shift, int bits) {
        int[] numbers = new int[keys.length];
        Arrays.setAll(numbers, i -> (int) (keys[i] >>> shift & ((1L << bits) - 1)));
        return numbers;
    }
}
