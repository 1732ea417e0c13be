package dev.schemas.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;

/** parquet-avro, with generic records. */
final class ParquetAvroPeer {
    private static final Schema SCHEMA = SchemaBuilder.record("Order")
            .fields()
            .requiredLong("id")
            .name("placed")
            .type(LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG)))
            .noDefault()
            .requiredInt("customer")
            .requiredString("country")
            .requiredString("city")
            .optionalInt("quantity")
            .requiredDouble("price")
            .requiredBoolean("express")
            .optionalString("note")
            .endRecord();

    private ParquetAvroPeer() {}

    static void read(Path file, Consumer<Order> action) throws IOException {
        try (ParquetReader<GenericRecord> in = AvroParquetReader.<GenericRecord>builder(new LocalInputFile(file))
                .withDataModel(new GenericData())
                .build()) {
            for (GenericRecord row = in.read(); row != null; row = in.read()) {
                action.accept(new Order(
                        (Long) row.get(0),
                        Instant.EPOCH.plus((Long) row.get(1), ChronoUnit.MICROS),
                        (Integer) row.get(2),
                        row.get(3).toString(),
                        row.get(4).toString(),
                        (Integer) row.get(5),
                        (Double) row.get(6),
                        (Boolean) row.get(7),
                        Objects.toString(row.get(8), null)));
            }
        }
    }

    static void write(Contest.Rows<Order> orders, Path file) throws IOException {
        try (ParquetWriter<GenericRecord> out = AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(file))
                .withSchema(SCHEMA)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build()) {
            GenericRecord row = new GenericData.Record(SCHEMA);
            orders.forEach(order -> {
                row.put(0, order.id());
                row.put(1, order.placed().toEpochMilli() * 1000);
                row.put(2, order.customer());
                row.put(3, order.country());
                row.put(4, order.city());
                row.put(5, order.quantity());
                row.put(6, order.price());
                row.put(7, order.express());
                row.put(8, order.note());
                try {
                    out.write(row);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }
}
