package dev.schemas.avro;

import static dev.schemas.testing.Driver.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.FileSource;
import dev.schemas.io.Source;
import dev.schemas.testing.Corpus;
import dev.schemas.testing.Driver;
import dev.schemas.testing.Plain;
import dev.schemas.testing.PlainAvro;
import dev.schemas.testing.RandomData;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroFileTest {
    private static final List<String> CODECS = List.of("null", "deflate", "snappy", "zstandard", "bzip2");

    @TempDir
    Path folder;

    private Path file;
    private Avro avro;

    @BeforeEach
    void nameFile() {
        file = folder.resolve("data.avro");
        avro = Avro.file(file);
    }

    private static List<GenericRecord> readWithAvro(Path file) throws IOException {
        List<GenericRecord> records = new ArrayList<>();
        try (DataFileReader<GenericRecord> reader = new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
            reader.forEach(records::add);
        }
        return records;
    }

    private void writeWithAvro(Schema schema, List<?> values, String codec) throws IOException {
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.setCodec(CodecFactory.fromString(codec))
                    .setSyncInterval(2000)
                    .create(schema, file.toFile());
            for (Object value : values) {
                writer.append(value);
            }
        }
    }

    /** Writes values that are given in Avro's JSON encoding, with apostrophes for quotes. */
    private void writeJson(String schemaText, String... json) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText.replace('\'', '"'));
        List<Object> values = new ArrayList<>();
        for (String value : json) {
            values.add(new GenericDatumReader<>(schema)
                    .read(null, DecoderFactory.get().jsonDecoder(schema, value.replace('\'', '"'))));
        }
        writeWithAvro(schema, values, "null");
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void avroReadsOurFilesAndWeReadItsOwn(int seed) throws IOException {
        RandomData data = new RandomData(seed);
        RowType type = seed < 3 ? data.everyFlatType() : data.rowType(3);
        List<Object> rows = data.maps(type, seed == 5 ? 10_000 : 1 + seed * 41 % 300);
        List<Object> expected = Plain.rows(type, rows);

        Driver.write(avro.compression(Avro.Codec.values()[seed % 5]), type, rows);
        List<GenericRecord> records = readWithAvro(file);
        assertThat(PlainAvro.rows(type, records)).isEqualTo(expected);
        assertThat(avro.discover()).isEqualTo(type);
        assertThat(Plain.rows(type, Driver.read(avro))).isEqualTo(expected);

        writeWithAvro(records.get(0).getSchema(), records, CODECS.get(seed % 5));
        assertThat(Plain.rows(type, Driver.read(avro, type))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"weather.avro", "weather-deflate.avro", "weather-snappy.avro"})
    void corpusReadsAsAvroReadsIt(String name) throws IOException {
        Path path = Corpus.path("avro/" + name);
        Source source = new FileSource(path.toString(), null);
        assertThat(Plain.rows(source.discover(), Driver.read(source)))
                .hasSize(5)
                .isEqualTo(PlainAvro.rows(source.discover(), readWithAvro(path)));
    }

    @Test
    void logicalTypesOfOtherWritersAreUnderstood() throws IOException {
        writeJson(
                """
                {'type': 'record', 'name': 'r', 'fields': [
                  {'name': 'at', 'type': [{'type': 'long', 'logicalType': 'timestamp-millis'}, 'null']},
                  {'name': 'time', 'type': {'type': 'int', 'logicalType': 'time-millis'}},
                  {'name': 'price', 'type': {'type': 'fixed', 'name': 'p', 'size': 2, 'logicalType': 'decimal', 'precision': 4, 'scale': 2}},
                  {'name': 'id', 'type': {'type': 'fixed', 'name': 'u', 'size': 16, 'logicalType': 'uuid'}},
                  {'name': 'nothing', 'type': 'null'}]}
                """,
                "{'at': {'long': -1}, 'time': 1500, 'price': '\\u00ff\\u00fe', 'id': '0123456789abcdef', 'nothing': null}");
        assertThat(Driver.read(avro))
                .containsExactly(row(
                        "at",
                        Instant.ofEpochMilli(-1),
                        "time",
                        LocalTime.parse("00:00:01.5"),
                        "price",
                        new BigDecimal("-0.02"),
                        "id",
                        UUID.fromString("30313233-3435-3637-3839-616263646566"),
                        "nothing",
                        null));
    }

    @Test
    void unionOfSeveralTypesIsAStructAndAFileOfPlainValuesOneColumn() throws IOException {
        writeJson("['int', 'null', 'string']", "{'string': 'a'}", "null", "{'int': 4}");
        assertThat(Driver.read(avro))
                .containsExactly(
                        row("value", row("int", null, "string", "a")),
                        row("value", null),
                        row("value", row("int", 4, "string", null)));
    }

    @Test
    void casesAreWrittenAsAUnionOfRecords() throws IOException {
        RowType payment = RowType.of(
                Field.optional("card", RowType.of(Field.required("number", Scalar.TEXT)))
                        .with(new Trait.Case()),
                Field.optional("cash", RowType.of()).with(new Trait.Case()));
        List<Object> values =
                Arrays.asList(row("card", row("number", "42"), "cash", null), row("card", null, "cash", row()), null);
        Driver.writeColumn(avro, payment, values);
        assertThat(readWithAvro(file))
                .extracting(record -> record.get("v") instanceof GenericRecord chosen
                        ? chosen.getSchema().getName()
                        : null)
                .containsExactly("card", "cash", null);
        assertThat(avro.discover().field(0).type()).isEqualTo(payment);
        assertThat(Driver.readColumn(avro, payment)).isEqualTo(values);
    }

    @Test
    void badValueIsRejectedAtItsRowAcrossBlocks() throws Exception {
        Driver.writeColumn(
                avro,
                Scalar.INT32,
                IntStream.range(0, 50_000)
                        .map(i -> i == 40_000 ? 300 : 1)
                        .boxed()
                        .toList());
        assertThatThrownBy(() -> Driver.readColumn(Driver.serialized(avro), Scalar.INT8))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("row 40001: column \"v\": \"300\"");
    }

    @Test
    void separatorsInNamesAreSpeltAsAvroAllowsAndOtherSignsRefused() throws IOException {
        RowType type = RowType.of(Field.required("first name", Scalar.TEXT));
        Driver.write(avro, type, List.of(row("first name", "Ada")));
        assertThat(readWithAvro(file).get(0).get("first_name")).hasToString("Ada");
        assertThat(Driver.read(avro, type)).containsExactly(row("first name", "Ada"));
        assertThatThrownBy(() -> avro.check(RowType.of(Field.required("50%", Scalar.TEXT))))
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("\"50%\"", "rename");
    }

    @Test
    void fileThatIsCutOffAnywhereButBetweenBlocksIsRefused() throws IOException {
        Driver.writeColumn(avro, Scalar.TEXT, List.of());
        long header = Files.size(file);
        Driver.writeColumn(avro, Scalar.TEXT, List.of("a", "b"));
        byte[] bytes = Files.readAllBytes(file);
        for (int length = 4; length < bytes.length; length++) {
            Files.write(file, Arrays.copyOf(bytes, length));
            if (length != header) {
                assertThatThrownBy(() -> Driver.read(avro))
                        .isInstanceOf(DataException.class)
                        .hasMessageContaining("cut off");
            }
        }
    }

    @Test
    void endlessSchemasAreRefused() throws IOException {
        writeJson("{'type': 'record', 'name': 'node', 'fields': [{'name': 'next', 'type': ['null', 'node']}]}");
        assertThatThrownBy(avro::discover)
                .isInstanceOf(DataException.class)
                .hasMessageContaining("recursive type \"node\" is not supported");

        writeJson("{'type': 'array', 'items': ".repeat(201) + "'int'" + "}".repeat(201));
        assertThatThrownBy(avro::discover).isInstanceOf(DataException.class).hasMessageContaining("maxDepth");

        String doubling = "{'type': 'record', 'name': 'r0', 'fields': []}";
        for (int i = 1; i <= 18; i++) {
            doubling = "{'type': 'record', 'name': 'r" + i + "', 'fields': [{'name': 'a', 'type': " + doubling
                    + "}, {'name': 'b', 'type': 'r" + (i - 1) + "'}]}";
        }
        writeJson(doubling);
        assertThatThrownBy(avro::discover).isInstanceOf(DataException.class).hasMessageContaining("maxColumns");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'long'                                          | 80           | past the end of its block
            'int'                                           | ffffffffff01 | a number is too long
            'boolean'                                       | 02           | none of those
            ['null', 'int']                                 | 04           | none of those
            {'type': 'enum', 'name': 'e', 'symbols': ['A']} | 01           | none of those
            {'type': 'array', 'items': 'int'}               | ffffffff0f00 | more values than it could hold
            """)
    void damagedValueIsNamed(String schema, String hex, String message) throws IOException {
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.create(new Schema.Parser().parse(schema.replace('\'', '"')), file.toFile());
            writer.appendEncoded(ByteBuffer.wrap(HexFormat.of().parseHex(hex)));
        }
        assertThatThrownBy(() -> Driver.read(avro))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void damagedHeaderIsNamed() throws IOException {
        Files.write(file, HexFormat.of().parseHex("4f626a01" + "feffffffffffff08"));
        assertThatThrownBy(avro::discover).hasMessageContaining("cut off");
        // One entry, counted as -1 and sized, whose schema is "x".
        Files.writeString(file, "Obj\1\1\40\26avro.schema\6\"x\"\0" + "sixteen byte key");
        assertThatThrownBy(avro::discover).hasMessageContaining("its schema cannot be parsed");
    }

    @Test
    void claimsAndExpansionAreBounded() throws IOException {
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.create(Schema.createArray(Schema.create(Schema.Type.NULL)), file.toFile());
            writer.appendEncoded(ByteBuffer.wrap(HexFormat.of().parseHex("feffffff0f00")));
        }
        assertThatThrownBy(() -> Driver.read(avro))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("more values than it could hold");

        Driver.writeColumn(avro.compression(Avro.Codec.DEFLATE), Scalar.TEXT, List.of("a".repeat(100_000)));
        assertThatThrownBy(() -> Driver.read(avro.maxBlockBytes(10_000)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("maxBlockBytes");
        assertThatThrownBy(() -> Driver.read(avro.maxCellBytes(10_000)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("maxCellBytes");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    @Timeout(120)
    void randomDamageGivesRowsOrAnErrorOfOurs(int seed) throws IOException {
        RandomData data = new RandomData(seed + 50);
        RowType type = data.rowType(2);
        Driver.write(avro.compression(Avro.Codec.values()[seed]), type, data.maps(type, 40));
        byte[] sound = Files.readAllBytes(file);
        Random random = new Random(seed);
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("rounds", 100); round++) {
            byte[] bytes = sound.clone();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            Files.write(file, bytes);
            try {
                Driver.read(avro);
            } catch (DataException | ValidationException e) {
                assertThat(e).hasMessageStartingWith(file.toString());
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
