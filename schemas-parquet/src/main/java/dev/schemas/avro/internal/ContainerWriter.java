package dev.schemas.avro.internal;

import dev.schemas.batch.Batch;
import dev.schemas.error.StorageException;
import dev.schemas.file.FormatWriter;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.WrittenTypes;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** Writes a container with one block for each batch, so that encoding and compression need no order. */
final class ContainerWriter implements FormatWriter<ContainerReader.Block> {
    private final BinaryEncoder out;
    private final RowType rowType;
    private final Schema schema;
    private final BlockCodec codec;
    private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];

    ContainerWriter(OutputStream stream, RowType rowType, Schema schema, BlockCodec codec) throws IOException {
        this.rowType = rowType;
        this.schema = schema;
        this.codec = codec;
        out = EncoderFactory.get().binaryEncoder(stream, null);
        // Readers that split a file search for the marker, so no row must be able to hold it.
        new SecureRandom().nextBytes(marker);
        Map<String, String> header = new LinkedHashMap<>();
        header.put(DataFileConstants.SCHEMA, schema.toString());
        header.put(DataFileConstants.CODEC, codec.label());
        header.put("writer.proleptic", "true");
        Shape.Struct stored = AvroShapes.of(schema, ReadOptions.UNLIMITED);
        WrittenTypes.describe(rowType, stored).ifPresent(types -> header.put(WrittenTypes.KEY, types));
        out.writeFixed(DataFileConstants.MAGIC);
        out.setItemCount(header.size());
        for (Map.Entry<String, String> entry : header.entrySet()) {
            out.writeString(entry.getKey());
            out.writeString(entry.getValue());
        }
        out.writeMapEnd();
        out.writeFixed(marker);
    }

    @Override
    public ContainerReader.Block prepare(Batch batch) {
        try {
            return new ContainerReader.Block(batch.size(), codec.compress(RowEncoder.encode(rowType, schema, batch)));
        } catch (IOException e) {
            throw new StorageException("an Avro block could not be compressed as " + codec.label(), e);
        }
    }

    @Override
    public void append(ContainerReader.Block block) throws IOException {
        if (block.rows() > 0) {
            out.writeLong(block.rows());
            out.writeBytes(block.bytes());
            out.writeFixed(marker);
        }
    }

    @Override
    public void finish() throws IOException {
        out.flush();
    }
}
