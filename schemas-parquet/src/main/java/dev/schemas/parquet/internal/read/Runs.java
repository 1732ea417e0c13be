package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.util.Arrays;

/** Reads the runs of repeated and of bit-packed numbers in which levels, booleans and dictionary indexes are stored. */
final class Runs {
    private final byte[] bytes;
    private final int end;
    private final int width;
    private int next;

    private int left;
    private boolean packed;
    private int repeated;
    private long bit;

    /** Reads from an array that has {@link LittleEndian#PADDING} after {@code end}. */
    Runs(byte[] bytes, int from, int end, int width) {
        if (width < 0 || width > Integer.SIZE || from > end) {
            throw Unreadable.damaged("a page has numbers of " + width + " bits");
        }
        this.bytes = bytes;
        this.next = from;
        this.end = end;
        this.width = width;
    }

    /** Reads plain booleans, which are one packed run without a header. */
    static Runs ofBits(byte[] bytes, int from, int end) {
        Runs runs = new Runs(bytes, end, end, 1);
        runs.packed = true;
        runs.bit = 8L * from;
        runs.left = (int) Math.min(Integer.MAX_VALUE, 8L * (end - from));
        return runs;
    }

    /** Passes {@code count} numbers, and tells whether they are all repeats of {@code value}. */
    boolean skip(int count, int value) {
        boolean same = true;
        for (int wanted = count; wanted > 0; ) {
            int taken = take(wanted);
            same &= !packed && repeated == value;
            bit += (long) taken * width;
            wanted -= taken;
        }
        return same;
    }

    void read(int[] out, int from, int count) {
        for (int at = from, stop = from + count; at < stop; ) {
            int taken = take(stop - at);
            if (packed) {
                unpack(out, at, taken);
            } else {
                Arrays.fill(out, at, at + taken, repeated);
            }
            at += taken;
        }
    }

    private void unpack(int[] out, int from, int count) {
        byte[] in = bytes;
        int bits = width;
        long mask = (1L << bits) - 1;
        long position = bit;
        int at = from;
        int stop = from + count;
        // A long read at any bit holds at least 57 bits that follow it.
        if (bits <= 7) {
            for (; at + 8 <= stop; at += 8, position += 8L * bits) {
                long word = LittleEndian.getLong(in, (int) (position >>> 3)) >>> (position & 7);
                for (int i = 0; i < 8; i++) {
                    out[at + i] = (int) (word & mask);
                    word >>>= bits;
                }
            }
        } else if (bits <= 14) {
            for (; at + 4 <= stop; at += 4, position += 4L * bits) {
                long word = LittleEndian.getLong(in, (int) (position >>> 3)) >>> (position & 7);
                for (int i = 0; i < 4; i++) {
                    out[at + i] = (int) (word & mask);
                    word >>>= bits;
                }
            }
        }
        for (; at < stop; at++, position += bits) {
            out[at] = (int) ((LittleEndian.getLong(in, (int) (position >>> 3)) >>> (position & 7)) & mask);
        }
        bit = position;
    }

    private int take(int wanted) {
        while (left == 0) {
            beginRun();
        }
        int taken = Math.min(wanted, left);
        left -= taken;
        return taken;
    }

    private void beginRun() {
        if (next >= end) {
            throw Unreadable.damaged("a page has fewer values than it claims");
        }
        long header = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            byte part = bytes[next++];
            header |= (part & 0x7FL) << shift;
            if (part >= 0) {
                break;
            }
        }
        long count = header >>> 1;
        packed = (header & 1) != 0;
        if (packed) {
            // Some writers cut the last run short.
            long length = Math.max(0, Math.min(count * width, end - next));
            left = (int) Math.min(Integer.MAX_VALUE, width == 0 ? 8 * count : 8 * length / width);
            bit = 8L * next;
            next += (int) length;
        } else {
            int length = (width + 7) >>> 3;
            repeated = (int) (LittleEndian.getLong(bytes, next) & ((1L << (8 * length)) - 1));
            next += length;
            left = next > end ? 0 : (int) Math.min(Integer.MAX_VALUE, count);
            if (left > 0 && LittleEndian.bitWidth(repeated) > width) {
                throw Unreadable.damaged("a page has a number of more than " + width + " bits");
            }
        }
    }
}
