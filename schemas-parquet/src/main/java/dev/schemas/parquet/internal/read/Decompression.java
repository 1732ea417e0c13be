package dev.schemas.parquet.internal.read;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4SafeDecompressor;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** Decompresses pages. The size that a page claims is believed only as far as its bytes could bear it out. */
final class Decompression {
    /** No block of Snappy or LZ4 grows by more than this. */
    private static final int HIGHEST_RATIO = 256;

    private static final int LZ4_FRAME_MAGIC = 0x184D2204;

    private Decompression() {}

    static void checkSupported(CompressionCodec codec) {
        if (codec == CompressionCodec.LZO || codec == CompressionCodec.BROTLI) {
            throw Unreadable.unsupported(codec + " compression", "write the file with Snappy, zstd, gzip or LZ4");
        }
    }

    /** Returns a padded array that holds the {@code size} decompressed bytes at {@code offset}. */
    static byte[] apply(CompressionCodec codec, byte[] in, int from, int length, int offset, int size) {
        boolean plausible = size <= (long) length * HIGHEST_RATIO;
        try {
            if (codec == CompressionCodec.GZIP) {
                return streamed(new GZIPInputStream(new ByteArrayInputStream(in, from, length), 8192), offset, size);
            }
            if (codec == CompressionCodec.ZSTD && !plausible) {
                return streamed(
                        new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(in, from, length)), offset, size);
            }
            if (codec == CompressionCodec.LZ4 && length > 4 && LittleEndian.getInt(in, from) == LZ4_FRAME_MAGIC) {
                InputStream frames = new ByteArrayInputStream(in, from, length);
                return streamed(
                        new LZ4FrameInputStream(
                                frames, lz4(), XXHashFactory.safeInstance().hash32()),
                        offset,
                        size);
            }
            checkSize(plausible);
            byte[] out = new byte[offset + size + LittleEndian.PADDING];
            checkSize(block(codec, in, from, length, out, offset, size) == size);
            return out;
        } catch (IOException | LZ4Exception | com.github.luben.zstd.ZstdException e) {
            throw Unreadable.damaged("a page cannot be decompressed as " + codec);
        }
    }

    private static long block(CompressionCodec codec, byte[] in, int from, int length, byte[] out, int offset, int size)
            throws IOException {
        return switch (codec) {
            // The native code writes as many bytes as the block itself claims.
            case SNAPPY ->
                Snappy.uncompressedLength(in, from, length) == size
                        ? Snappy.uncompress(in, from, length, out, offset)
                        : -1;
            case ZSTD -> Zstd.decompressByteArray(out, offset, size, in, from, length);
            case LZ4_RAW -> lz4().decompress(in, from, length, out, offset, size);
            case LZ4 ->
                hadoopLz4(in, from, length, out, offset, size)
                        ? size
                        : lz4().decompress(in, from, length, out, offset, size);
            default -> {
                System.arraycopy(in, from, out, offset, Math.min(length, size));
                yield length;
            }
        };
    }

    /**
     * Decompresses blocks in Hadoop's framing, or returns false if the bytes are not in it. Writers have used the
     * codec's one name with and without.
     */
    private static boolean hadoopLz4(byte[] in, int from, int length, byte[] out, int offset, int size) {
        ByteBuffer frames = ByteBuffer.wrap(in, from, length);
        int done = 0;
        try {
            while (frames.remaining() >= 8) {
                long blockEnd = done + Integer.toUnsignedLong(frames.getInt());
                while (done < blockEnd) {
                    int part = frames.remaining() < 4 ? -1 : frames.getInt();
                    if (blockEnd > size || part <= 0 || part > frames.remaining()) {
                        return false;
                    }
                    done += lz4().decompress(in, frames.position(), part, out, offset + done, (int) blockEnd - done);
                    frames.position(frames.position() + part);
                }
            }
        } catch (LZ4Exception e) {
            return false;
        }
        return done == size;
    }

    private static LZ4SafeDecompressor lz4() {
        return LZ4Factory.safeInstance().safeDecompressor();
    }

    private static byte[] streamed(InputStream stream, int offset, int size) throws IOException {
        try (stream) {
            byte[] out = new byte[offset + Math.min(size, 1 << 20) + LittleEndian.PADDING];
            for (int done = 0; done < size; ) {
                if (offset + done + LittleEndian.PADDING == out.length) {
                    out = Arrays.copyOf(out, offset + (int) Math.min(size, 4L * done) + LittleEndian.PADDING);
                }
                int read = stream.read(out, offset + done, out.length - LittleEndian.PADDING - offset - done);
                checkSize(read >= 0);
                done += read;
            }
            checkSize(stream.read() < 0);
            return out;
        }
    }

    private static void checkSize(boolean holds) {
        if (!holds) {
            throw Unreadable.damaged("a page is not of the size that it claims");
        }
    }
}
