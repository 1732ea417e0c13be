package dev.schemas.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.testing.Driver;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesWriter;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that no present writer makes, put together page by page from parquet-java's encoders. */
class OldWritersTest {
    private record Entry(int repetition, int definition, int value) {}

    @TempDir
    Path folder;

    @Test
    void rowsMayGoOnInTheNextPageAndPastTheEndOfAChunk() throws IOException {
        // Row 79,999 is the last of a chunk, and fills several pages.
        List<List<Integer>> rows = IntStream.range(0, 170_000)
                .mapToObj(i -> IntStream.range(i, i + (i == 79_999 ? 5000 : i % 3))
                        .boxed()
                        .toList())
                .toList();
        assertThat(Driver.readColumn(
                        write(rows, Encoding.RLE, CompressionCodec.UNCOMPRESSED), new ListType(Scalar.INT32, false)))
                .isEqualTo(rows);
    }

    @Test
    void bitPackedLevelsAndLz4FramesAreRead() throws IOException {
        List<List<Integer>> rows = IntStream.range(0, 900)
                .mapToObj(i -> IntStream.range(i, i + i % 5).boxed().toList())
                .toList();
        assertThat(Driver.readColumn(
                        write(rows, Encoding.BIT_PACKED, CompressionCodec.LZ4), new ListType(Scalar.INT32, false)))
                .isEqualTo(rows);
    }

    private Parquet write(List<List<Integer>> rows, Encoding levels, CompressionCodec codec) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (List<Integer> row : rows) {
            entries.add(row.isEmpty() ? new Entry(0, 0, 0) : new Entry(0, 1, row.get(0)));
            row.stream().skip(1).forEach(value -> entries.add(new Entry(1, 1, value)));
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write("PAR1".getBytes(UTF_8));
        for (int from = 0; from < entries.size(); from += 1001) {
            writePage(entries.subList(from, Math.min(entries.size(), from + 1001)), levels, codec, out);
        }
        int end = out.size();
        SchemaElement column = new SchemaElement("v")
                .setType(Physical.INT32.thrift())
                .setRepetition_type(FieldRepetitionType.REPEATED);
        ColumnMetaData chunk = new ColumnMetaData(
                column.type, List.of(Encoding.PLAIN), List.of("v"), codec, entries.size(), end - 4, end - 4, 4);
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), end - 4, rows.size());
        Util.writeFileMetaData(
                new FileMetaData(
                        1, List.of(new SchemaElement("m").setNum_children(1), column), rows.size(), List.of(group)),
                out);
        out.write(littleEndian(out.size() - end));
        out.write("PAR1".getBytes(UTF_8));
        return Parquet.file(Files.write(folder.resolve("old.parquet"), out.toByteArray()));
    }

    private static void writePage(List<Entry> entries, Encoding levels, CompressionCodec codec, OutputStream out)
            throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        writeLevels(entries.stream().mapToInt(Entry::repetition), levels, body);
        writeLevels(entries.stream().mapToInt(Entry::definition), levels, body);
        entries.stream()
                .filter(entry -> entry.definition == 1)
                .forEach(entry -> body.writeBytes(littleEndian(entry.value)));
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream packing = codec == CompressionCodec.LZ4 ? new LZ4FrameOutputStream(stored) : stored) {
            body.writeTo(packing);
        }
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, body.size(), stored.size())
                        .setData_page_header(new DataPageHeader(entries.size(), Encoding.PLAIN, levels, levels)),
                out);
        stored.writeTo(out);
    }

    private static void writeLevels(IntStream values, Encoding encoding, OutputStream out) throws IOException {
        try (ValuesWriter writer = encoding == Encoding.RLE
                ? new RunLengthBitPackingHybridValuesWriter(1, 64, 1024, new HeapByteBufferAllocator())
                : new ByteBitPackingValuesWriter(1, Packer.BIG_ENDIAN)) {
            values.forEach(writer::writeInteger);
            writer.getBytes().writeAllTo(out);
        }
    }

    private static byte[] littleEndian(int value) {
        return ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(value)
                .array();
    }
}
