package dev.schemas.avro.internal;

import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.vector.BytesBuilder;

/** Reads Avro's binary encoding from a decompressed block. Every length is checked against the bytes that are left. */
final class Input {
    /** Bounds the values of a block that take no bytes in it, such as nulls in an array. */
    private static final int SPARE_ITEMS = 1 << 20;

    private final byte[] bytes;
    private final ReadOptions limits;
    private int at;
    private long items;

    Input(byte[] bytes, ReadOptions limits) {
        this.bytes = bytes;
        this.limits = limits;
    }

    int position() {
        return at;
    }

    boolean isAtEnd() {
        return at == bytes.length;
    }

    long readLong() {
        long zigZag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte part = bytes[take(1)];
            zigZag |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return zigZag >>> 1 ^ -(zigZag & 1);
            }
        }
        throw Unreadable.damaged("a number is too long");
    }

    int readInt() {
        long number = readLong();
        if (number != (int) number) {
            throw Unreadable.damaged("a number is too long");
        }
        return (int) number;
    }

    int readBoolean() {
        return choice(bytes[take(1)], 2);
    }

    /** Returns which of an enum's symbols, or of a union's branches, follows. */
    int readChoice(int choices) {
        return choice(readInt(), choices);
    }

    double readFloat() {
        return Float.intBitsToFloat(LittleEndian.getInt(bytes, take(Float.BYTES)));
    }

    double readDouble() {
        return Double.longBitsToDouble(LittleEndian.getLong(bytes, take(Double.BYTES)));
    }

    void readBytes(int length, BytesBuilder into) {
        int from = take(length);
        limits.checkCell(length);
        into.append(bytes, from, at);
    }

    /** Returns how many items of an array or map follow; zero ends it. */
    int readItemCount() {
        int count = readInt();
        if (count < 0) {
            readLong();
        }
        return claim(Math.abs((long) count));
    }

    /** Checks that the block could hold so many more items or rows. */
    int claim(long count) {
        items += count;
        if (count < 0 || count > Integer.MAX_VALUE || items > 2L * bytes.length + SPARE_ITEMS) {
            throw Unreadable.damaged("a block claims more values than it could hold");
        }
        return (int) count;
    }

    private static int choice(int index, int choices) {
        if (index < 0 || index >= choices) {
            throw Unreadable.damaged("a value is none of those that its type allows");
        }
        return index;
    }

    private int take(int length) {
        if (length < 0 || length > bytes.length - at) {
            throw Unreadable.damaged("a value goes past the end of its block");
        }
        at += length;
        return at - length;
    }
}
