package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.StoredAs;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.nio.ByteBuffer;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Reduces the values of a page, in any encoding, to {@link PageValues}. It may overwrite the page's bytes. */
@SuppressWarnings("ByteBufferBackingArray") // A body wraps a whole array.
record ValueDecoder(StoredAs storedAs, ReadOptions limits) {
    PageValues decode(Encoding encoding, ByteBuffer body, int count) {
        byte[] bytes = body.array();
        int from = body.position();
        int end = body.limit();
        Physical physical = storedAs.physical();
        if (count == 0) {
            return physical == Physical.BYTE_ARRAY
                    ? new PageValues.Variable(bytes, new int[1])
                    : new PageValues.Fixed(bytes, from);
        }
        limits.checkCell(storedAs.width());
        return switch (encoding) {
            case PLAIN_DICTIONARY, RLE_DICTIONARY ->
                new PageValues.Packed(() -> new Runs(bytes, from + 1, end, bytes[from]), true);
            case PLAIN ->
                switch (physical) {
                    case BOOLEAN -> new PageValues.Packed(() -> Runs.ofBits(bytes, from, end), false);
                    case BYTE_ARRAY -> plainBytes(bytes, from, end, count);
                    default -> {
                        require((long) count * storedAs.width() <= end - from);
                        yield new PageValues.Fixed(bytes, from);
                    }
                };
            case RLE -> {
                require(physical == Physical.BOOLEAN);
                yield new PageValues.Packed(() -> new Runs(bytes, from + 4, end, 1), false);
            }
            case BYTE_STREAM_SPLIT -> streams(body, count);
            case DELTA_BINARY_PACKED -> deltaNumbers(body, count);
            case DELTA_LENGTH_BYTE_ARRAY -> deltaBytes(body, count, null);
            case DELTA_BYTE_ARRAY -> deltaBytes(body, count, lengths(body, count));
            default ->
                throw Unreadable.unsupported(
                        "the encoding " + encoding, "write the file with plain or dictionary pages");
        };
    }

    /** Closes the gaps that the lengths leave between the values. */
    private PageValues plainBytes(byte[] bytes, int from, int end, int count) {
        require(4L * count <= end - from);
        int[] offsets = new int[count + 1];
        int at = from;
        int filled = 0;
        int longest = 0;
        for (int i = 0; i < count; i++) {
            int length = LittleEndian.getInt(bytes, at);
            at += 4;
            require(length >= 0 && length <= end - at);
            if (length <= 16 && at - filled >= 16) {
                LittleEndian.putLong(bytes, filled, LittleEndian.getLong(bytes, at));
                LittleEndian.putLong(bytes, filled + 8, LittleEndian.getLong(bytes, at + 8));
            } else {
                System.arraycopy(bytes, at, bytes, filled, length);
            }
            longest = Math.max(longest, length);
            at += length;
            filled += length;
            offsets[i + 1] = filled;
        }
        limits.checkCell(longest);
        return new PageValues.Variable(bytes, offsets);
    }

    private PageValues streams(ByteBuffer body, int count) {
        int width = storedAs.width();
        require(width > 0 && (long) count * width <= body.remaining());
        int stride = body.remaining() / width;
        byte[] in = body.array();
        byte[] out = new byte[count * width];
        for (int part = 0; part < width; part++) {
            int from = body.position() + part * stride;
            for (int i = 0; i < count; i++) {
                out[i * width + part] = in[from + i];
            }
        }
        return new PageValues.Fixed(out, 0);
    }

    private PageValues deltaNumbers(ByteBuffer body, int count) {
        require(storedAs.physical() == Physical.INT32 || storedAs.physical() == Physical.INT64);
        long[] numbers = Deltas.read(body, count, limits);
        int width = storedAs.width();
        byte[] out = new byte[count * width + LittleEndian.PADDING];
        for (int i = 0; i < count; i++) {
            LittleEndian.putLong(out, i * width, numbers[i]);
        }
        return new PageValues.Fixed(out, 0);
    }

    /** Reads values by their lengths, each after as many bytes of the one before as {@code prefixes} says. */
    private PageValues deltaBytes(ByteBuffer body, int count, int @Nullable [] prefixes) {
        require(storedAs.physical().isBytes());
        int[] suffixes = lengths(body, count);
        int[] offsets = new int[count + 1];
        long stored = 0;
        for (int i = 0; i < count; i++) {
            int prefix = prefixes == null ? 0 : prefixes[i];
            long length = (long) prefix + suffixes[i];
            stored += suffixes[i];
            require(stored <= body.remaining() && prefix <= (i == 0 ? 0 : offsets[i] - offsets[i - 1]));
            require(storedAs.width() == 0 || length == storedAs.width());
            limits.checkCell(length);
            offsets[i + 1] = limits.checkPage(offsets[i] + length);
        }
        byte[] out = new byte[offsets[count]];
        for (int i = 0; i < count; i++) {
            int prefix = prefixes == null ? 0 : prefixes[i];
            if (prefix > 0) {
                System.arraycopy(out, offsets[i - 1], out, offsets[i], prefix);
            }
            body.get(out, offsets[i] + prefix, suffixes[i]);
        }
        return storedAs.width() == 0 ? new PageValues.Variable(out, offsets) : new PageValues.Fixed(out, 0);
    }

    private int[] lengths(ByteBuffer body, int count) {
        long[] numbers = Deltas.read(body, count, limits);
        int[] lengths = new int[count];
        for (int i = 0; i < count; i++) {
            lengths[i] = (int) numbers[i];
            require(lengths[i] >= 0);
        }
        return lengths;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw Unreadable.damaged("the values of a page do not match its header");
        }
    }
}
