package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.nio.ByteBuffer;

/** Decodes numbers that are stored as bit-packed differences. The library's reader believes every size that they claim. */
@SuppressWarnings("ByteBufferBackingArray") // A body wraps a whole array, with padding.
final class Deltas {
    private static final int LARGEST_BLOCK = 1 << 16;

    private Deltas() {}

    /** Returns at least {@code count} numbers, and moves past them. */
    static long[] read(ByteBuffer body, int count, ReadOptions limits) {
        long block = unsigned(body);
        long parts = unsigned(body);
        long total = unsigned(body);
        require(parts > 0 && parts <= block && block <= LARGEST_BLOCK && block % (8 * parts) == 0);
        require(total >= Math.max(1, count) && total <= block * body.remaining());
        long[] numbers = new long[limits.checkPage(Long.BYTES * total) / Long.BYTES];
        int partSize = (int) (block / parts);
        numbers[0] = signed(body);
        for (int at = 1; at < numbers.length; ) {
            long least = signed(body);
            int widths = pass(body, (int) parts);
            // Parts after the last number have a width, which may be any, but no bytes.
            for (int part = 0; part < parts && at < numbers.length; part++) {
                int width = body.get(widths + part);
                require(width >= 0 && width <= Long.SIZE);
                long bit = 8L * pass(body, partSize / 8 * width);
                for (int end = Math.min(numbers.length, at + partSize); at < end; at++, bit += width) {
                    numbers[at] = numbers[at - 1] + least + bits(body.array(), bit, width);
                }
            }
        }
        return numbers;
    }

    private static long bits(byte[] bytes, long bit, int width) {
        int at = (int) (bit >>> 3);
        int shift = (int) (bit & 7);
        long word = LittleEndian.getLong(bytes, at) >>> shift;
        if (shift + width > Long.SIZE) {
            word |= (long) bytes[at + Long.BYTES] << (Long.SIZE - shift);
        }
        return width == Long.SIZE ? word : word & ((1L << width) - 1);
    }

    /** Moves past some bytes, and returns where they start. */
    private static int pass(ByteBuffer body, int length) {
        require(length <= body.remaining());
        int start = body.position();
        body.position(start + length);
        return start;
    }

    private static long signed(ByteBuffer body) {
        long zigzag = unsigned(body);
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    private static long unsigned(ByteBuffer body) {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            require(shift < Long.SIZE && body.hasRemaining());
            byte part = body.get();
            number |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return number;
            }
        }
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw Unreadable.damaged("the deltas of a page do not match their header");
        }
    }
}
