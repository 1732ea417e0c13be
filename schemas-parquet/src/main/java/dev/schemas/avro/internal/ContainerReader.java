package dev.schemas.avro.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.error.SchemasException;
import dev.schemas.file.DataFile;
import dev.schemas.io.ScanRequest;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.parquet.internal.layout.WrittenTypes;
import dev.schemas.parquet.internal.read.WriterClock;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Reads a container's header, and then its blocks as they are stored. */
final class ContainerReader implements Closeable {
    record Block(long rows, byte[] bytes) {}

    private final DataFile file;
    private final ReadOptions limits;
    private final InputStream in;
    private final BinaryDecoder numbers;
    private final Map<String, String> header = new HashMap<>();
    private final byte[] marker;
    private final Schema schema;
    private final BlockCodec codec;
    private final Shape.Struct root;

    private ContainerReader(DataFile file, InputStream in, ReadOptions limits) throws IOException {
        this.file = file;
        this.in = in;
        this.limits = limits;
        numbers = DecoderFactory.get().directBinaryDecoder(in, null);
        if (!Arrays.equals(in.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
            throw new DataException(
                    file + ": this is not an Avro container file: it does not start with Obj and version 1");
        }
        readHeader();
        marker = take(DataFileConstants.SYNC_SIZE);
        codec = BlockCodec.named(header.getOrDefault(DataFileConstants.CODEC, BlockCodec.UNCOMPRESSED.label()));
        schema = parse(header.getOrDefault(DataFileConstants.SCHEMA, ""));
        Shape.Struct stored = AvroShapes.of(schema, limits);
        String written = header.get(WrittenTypes.KEY);
        root = written == null ? stored : WrittenTypes.restore(stored, written);
    }

    static ContainerReader open(DataFile file, ReadOptions limits) throws IOException {
        InputStream in = new BufferedInputStream(file.stream());
        try {
            return new ContainerReader(file, in, limits);
        } catch (IOException | RuntimeException e) {
            in.close();
            throw explained(file, e);
        }
    }

    Shape.Struct root() {
        return root;
    }

    BlockCodec codec() {
        return codec;
    }

    RowDecoder decoder(ScanRequest request) {
        return new RowDecoder(file.path(), schema, root, WriterClock.of(header), request);
    }

    /** Returns the next block, or null where the file ends between two blocks. */
    @Nullable
    Block next() throws IOException {
        try {
            in.mark(1);
            if (in.read() < 0) {
                return null;
            }
            in.reset();
            Block block = new Block(numbers.readLong(), take(numbers.readLong()));
            if (!Arrays.equals(take(marker.length), marker) || block.rows < 0) {
                throw Unreadable.damaged("a block does not end in the file's marker");
            }
            return block;
        } catch (IOException | RuntimeException e) {
            throw explained(file, e);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private void readHeader() throws IOException {
        long size = 0;
        for (long count = numbers.readLong(); count != 0; count = numbers.readLong()) {
            if (count < 0) {
                // Such a count is followed by the size of its entries.
                numbers.readLong();
            }
            for (long left = count; left != 0; left -= Long.signum(count)) {
                byte[] key = take(numbers.readLong());
                byte[] value = take(numbers.readLong());
                size = BlockCodec.checkSize(size + key.length + value.length + 64, limits);
                header.put(new String(key, UTF_8), new String(value, UTF_8));
            }
        }
    }

    /** Reads bytes into an array that grows only as they come. */
    private byte[] take(long length) throws IOException {
        byte[] bytes = in.readNBytes(BlockCodec.checkSize(length, limits));
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    private static Schema parse(String json) {
        try {
            return new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(json);
        } catch (AvroRuntimeException | NullPointerException e) {
            // The second is how Avro reports a schema that is only an unknown name.

            throw Unreadable.damaged("its schema cannot be parsed: " + Messages.quote(String.valueOf(e.getMessage())));
        }
    }

    private static SchemasException explained(DataFile file, Exception failure) throws IOException {
        if (failure instanceof EOFException) {
            return new DataException(file + ": the Avro file is cut off, or still being written", failure);
        }
        if (failure instanceof IOException io && !(io instanceof InvalidNumberEncodingException)) {
            throw io;
        }
        return Unreadable.at(
                file.path(),
                failure instanceof RuntimeException unchecked ? unchecked : Unreadable.damaged("a number is too long"));
    }
}
