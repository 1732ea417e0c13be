package dev.schemas.avro.internal;

import dev.schemas.compression.internal.Bzip2;
import dev.schemas.compression.internal.Zstandard;
import dev.schemas.error.Messages;
import dev.schemas.file.Compression;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.xerial.snappy.Snappy;

/** The compressions of a container's blocks. Avro keeps its own behind its reader, which decompresses on one thread. */
public enum BlockCodec {
    UNCOMPRESSED("null"),
    DEFLATE("deflate"),
    SNAPPY("snappy"),
    ZSTD("zstandard"),
    BZIP2("bzip2");

    private final String label;

    BlockCodec(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    static BlockCodec named(String label) {
        return Stream.of(values())
                .filter(codec -> codec.label.equals(label))
                .findFirst()
                .orElseThrow(() -> Unreadable.unsupported(
                        "the compression " + Messages.quote(label),
                        "write the file with deflate, snappy, zstandard or bzip2"));
    }

    byte[] compress(byte[] block) throws IOException {
        if (this == UNCOMPRESSED) {
            return block;
        }
        if (this == SNAPPY) {
            byte[] packed = Snappy.compress(block);
            return ByteBuffer.allocate(packed.length + 4)
                    .put(packed)
                    .putInt(checksum(block))
                    .array();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        try (OutputStream out = this == DEFLATE
                ? new DeflaterOutputStream(bytes, deflater, 8192)
                : stream().compress(bytes)) {
            out.write(block);
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }

    byte[] decompress(byte[] stored, ReadOptions limits) {
        try {
            return this == UNCOMPRESSED ? stored : this == SNAPPY ? snappy(stored, limits) : streamed(stored, limits);
        } catch (IOException e) {
            throw Unreadable.damaged("a block cannot be decompressed as " + label);
        }
    }

    /** Refuses a block that would take more memory than the limit. */
    static int checkSize(long bytes, ReadOptions limits) {
        if (bytes < 0) {
            throw Unreadable.damaged("a size is negative");
        }
        if (bytes > limits.maxPageBytes()) {
            throw Unreadable.pastLimit(
                    "a block takes at least " + bytes + " bytes", "maxBlockBytes", limits.maxPageBytes());
        }
        return (int) bytes;
    }

    private byte[] streamed(byte[] stored, ReadOptions limits) throws IOException {
        Inflater inflater = new Inflater(true);
        InputStream bytes = new ByteArrayInputStream(stored);
        try (InputStream in = this == DEFLATE
                ? new InflaterInputStream(bytes, inflater, 8192)
                : stream().decompress(bytes)) {
            byte[] block = in.readNBytes(limits.maxPageBytes());
            checkSize(block.length + (in.read() < 0 ? 0L : 1L), limits);
            return block;
        } finally {
            inflater.end();
        }
    }

    private static byte[] snappy(byte[] stored, ReadOptions limits) throws IOException {
        int length = stored.length - 4;
        if (length <= 0 || !Snappy.isValidCompressedBuffer(stored, 0, length)) {
            throw Unreadable.damaged("a block cannot be decompressed as snappy");
        }
        byte[] block = new byte[checkSize(Snappy.uncompressedLength(stored, 0, length), limits)];
        Snappy.uncompress(stored, 0, length, block, 0);
        if (checksum(block) != ByteBuffer.wrap(stored).getInt(length)) {
            throw Unreadable.damaged("a block does not match its checksum");
        }
        return block;
    }

    private Compression stream() {
        return this == ZSTD ? new Zstandard() : new Bzip2();
    }

    private static int checksum(byte[] block) {
        CRC32 checksum = new CRC32();
        checksum.update(block);
        return (int) checksum.getValue();
    }
}
