package dev.schemas.avro.internal;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.io.ScanRequest;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.parquet.internal.read.WriterClock;
import dev.schemas.type.RowType;
import dev.schemas.vector.VectorBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Converts between batches and generic records by way of the binary encoding, so that the rules are those of files. */
public final class GenericRecords {
    private record Known(Schema schema, GenericWriter writer, RowDecoder decoder) {}

    private final RowType rowType;
    private final Schema schema;
    private final GenericDatumReader<GenericRecord> reader;
    private volatile @Nullable Known latest;

    public GenericRecords(RowType rowType, Schema schema) {
        this.rowType = rowType;
        this.schema = schema;
        reader = new GenericDatumReader<>(schema, schema, new GenericData());
    }

    public List<GenericRecord> fromBatch(Batch batch) {
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(RowEncoder.encode(rowType, schema, batch), null);
        List<GenericRecord> records = new ArrayList<>(batch.size());
        try {
            for (int i = 0; i < batch.size(); i++) {
                records.add(reader.read(null, in));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return records;
    }

    /** Binds some records from an index on: as many as have one schema and make one batch. */
    public Batch toBatch(List<? extends GenericRecord> records, int from) {
        Known known = known(records.get(from).getSchema());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, null);
        int count = 0;
        try {
            for (GenericRecord record : records.subList(from, Math.min(records.size(), from + Batch.TARGET_ROWS))) {
                if (!record.getSchema().equals(known.schema) || bytes.size() > Batch.TARGET_BYTES) {
                    break;
                }
                known.writer.write(record, out);
                count++;
            }
            out.flush();
        } catch (IOException | RuntimeException e) {
            // Avro's own message quotes the value, which may be sensitive.
            throw new DataException(
                    known.schema.getFullName() + ", row " + (from + count + 1)
                            + ": the generic record does not match its own Avro schema: a value is missing, of another class, or has too many digits");
        }
        Input in = new Input(bytes.toByteArray(), ReadOptions.UNLIMITED);
        VectorBuilder rows = known.decoder.newRows(count);
        for (int i = 0; i < count; i++) {
            known.decoder.read(in, rows);
        }
        return known.decoder.bind(rows, from, Rejects.THROW);
    }

    private Known known(Schema given) {
        Known known = latest;
        if (known == null || !known.schema.equals(given)) {
            try {
                // The schema must be finite before it is fitted.
                AvroShapes.of(given, ReadOptions.DEFAULT);
                Schema fitted = GenericWriter.fit(given, rowType);
                Shape.Struct root = AvroShapes.of(fitted, ReadOptions.DEFAULT);
                known = new Known(
                        given,
                        new GenericWriter(fitted),
                        new RowDecoder(
                                given.getFullName(), fitted, root, WriterClock.of(Map.of()), ScanRequest.all(rowType)));
            } catch (Unreadable e) {
                throw new ValidationException(given.getFullName() + ": " + e.getMessage(), e);
            }
            latest = known;
        }
        return known;
    }
}
