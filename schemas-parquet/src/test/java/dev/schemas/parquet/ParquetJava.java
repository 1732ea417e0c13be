package dev.schemas.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** parquet-avro and parquet-java as independent readers and writers. */
final class ParquetJava {
    private ParquetJava() {}

    static List<GenericRecord> read(Path file) throws IOException {
        Configuration configuration = new Configuration(false);
        configuration.setBoolean("parquet.avro.add-list-element-records", false);
        return read(AvroParquetReader.<GenericRecord>builder(new LocalInputFile(file))
                .withDataModel(new GenericData())
                .withConf(configuration)
                .usePageChecksumVerification());
    }

    static List<GenericRecord> readWithDefaults(Path file) throws IOException {
        return read(AvroParquetReader.builder(new LocalInputFile(file)));
    }

    private static List<GenericRecord> read(ParquetReader.Builder<GenericRecord> builder) throws IOException {
        List<GenericRecord> records = new ArrayList<>();
        try (ParquetReader<GenericRecord> reader = builder.build()) {
            for (GenericRecord record; (record = reader.read()) != null; ) {
                records.add(record);
            }
        }
        return records;
    }

    static void write(
            Path file, List<GenericRecord> records, Consumer<AvroParquetWriter.Builder<GenericRecord>> options)
            throws IOException {
        Configuration configuration = new Configuration(false);
        configuration.setBoolean("parquet.avro.write-old-list-structure", false);
        Files.deleteIfExists(file);
        AvroParquetWriter.Builder<GenericRecord> builder = AvroParquetWriter.<GenericRecord>builder(
                        new LocalOutputFile(file))
                .withSchema(records.get(0).getSchema())
                .withDataModel(new GenericData())
                .withConf(configuration);
        options.accept(builder);
        try (ParquetWriter<GenericRecord> writer = builder.build()) {
            for (GenericRecord record : records) {
                writer.write(record);
            }
        }
    }

    /** Writes rows of any physical schema; {@code fill} gets each row and its index. */
    static Parquet write(
            Path file,
            String fields,
            int rows,
            BiConsumer<Group, Integer> fill,
            Consumer<ExampleParquetWriter.Builder> options)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
        Files.deleteIfExists(file);
        ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new Configuration(false))
                .withType(schema);
        options.accept(builder);
        try (ParquetWriter<Group> writer = builder.build()) {
            for (int i = 0; i < rows; i++) {
                Group row = new SimpleGroup(schema);
                fill.accept(row, i);
                writer.write(row);
            }
        }
        return Parquet.file(file);
    }

    static Parquet write(Path file, String fields, int rows, BiConsumer<Group, Integer> fill) throws IOException {
        return write(file, fields, rows, fill, options -> {});
    }

    static FileMetaData footer(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return Util.readFileMetaData(new ByteArrayInputStream(bytes, footerStart(bytes), bytes.length));
    }

    static void changeFooter(Path file, Consumer<FileMetaData> change) throws IOException {
        FileMetaData footer = footer(file);
        change.accept(footer);
        byte[] bytes = Files.readAllBytes(file);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, footerStart(bytes));
        Util.writeFileMetaData(footer, out);
        out.write(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - footerStart(bytes))
                .put("PAR1".getBytes(UTF_8))
                .array());
        Files.write(file, out.toByteArray());
    }

    private static int footerStart(byte[] bytes) {
        return bytes.length
                - 8
                - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    }
}
