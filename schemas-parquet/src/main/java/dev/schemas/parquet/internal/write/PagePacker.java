package dev.schemas.parquet.internal.write;

import com.github.luben.zstd.Zstd;
import dev.schemas.error.StorageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** Compresses pages and puts their headers before them, and lends the buffers to encode them in. Safe on any thread. */
final class PagePacker {
    private static final int ZSTD_LEVEL = 3;

    private final CompressionCodec codec;
    private final Queue<PageBuffer> idle = new ConcurrentLinkedQueue<>();

    PagePacker(CompressionCodec codec) {
        this.codec = codec;
    }

    CompressionCodec codec() {
        return codec;
    }

    PageBuffer borrow() {
        return Objects.requireNonNullElseGet(idle.poll(), PageBuffer::new);
    }

    void giveBack(PageBuffer buffer) {
        idle.add(buffer);
    }

    /** Completes a header with sizes and a checksum, and returns the whole page. */
    byte[] pack(PageHeader header, PageBuffer body) {
        try {
            ByteBuffer stored = compress(body);
            CRC32 checksum = new CRC32();
            checksum.update(stored.duplicate());
            header.setUncompressed_page_size(body.length())
                    .setCompressed_page_size(stored.limit())
                    .setCrc((int) checksum.getValue());
            ByteArrayOutputStream head = new ByteArrayOutputStream();
            Util.writePageHeader(header, head);
            return ByteBuffer.allocate(head.size() + stored.limit())
                    .put(head.toByteArray())
                    .put(stored)
                    .array();
        } catch (IOException e) {
            throw new StorageException("a Parquet page could not be compressed as " + codec, e);
        }
    }

    private ByteBuffer compress(PageBuffer body) throws IOException {
        byte[] in = body.bytes();
        int length = body.length();
        return switch (codec) {
            case SNAPPY -> {
                byte[] out = body.compressed(Snappy.maxCompressedLength(length));
                yield ByteBuffer.wrap(out, 0, Snappy.compress(in, 0, length, out, 0));
            }
            case ZSTD -> {
                byte[] out = body.compressed((int) Zstd.compressBound(length));
                yield ByteBuffer.wrap(
                        out, 0, (int) Zstd.compressByteArray(out, 0, out.length, in, 0, length, ZSTD_LEVEL));
            }
            case GZIP -> {
                ByteArrayOutputStream out = new ByteArrayOutputStream(length / 2);
                try (OutputStream gzip = new GZIPOutputStream(out, 8192)) {
                    gzip.write(in, 0, length);
                }
                yield ByteBuffer.wrap(out.toByteArray());
            }
            default -> ByteBuffer.wrap(in, 0, length);
        };
    }
}
