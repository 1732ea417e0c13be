package dev.schemas.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.schemas.parquet.Parquet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.DoubleByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForInteger;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesWriter;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;

/** Small Parquet files with no checksums: our writer's, and pages in the forms that only other writers use. */
final class ParquetSeeds {
    private static final ByteBufferAllocator HEAP = new HeapByteBufferAllocator();
    private static final int VALUES = 3;

    private ParquetSeeds() {}

    static List<byte[]> all(Path file) throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Samples.Column column : Samples.ALL) {
            seeds.add(written(column, 3, Parquet.Codec.UNCOMPRESSED, file));
        }
        // Many rows of few values get a dictionary.
        for (int column : new int[] {4, 6, 7}) {
            seeds.add(written(Samples.FLAT.get(column), 60, Parquet.Codec.UNCOMPRESSED, file));
        }
        for (Parquet.Codec codec : Parquet.Codec.values()) {
            seeds.add(written(Samples.NESTED.get(0), 30, codec, file));
        }
        ObjIntConsumer<ValuesWriter> text = (out, i) -> out.writeBytes(Binary.fromString("text " + i));
        seeds.add(encoded(
                Type.INT32,
                new DeltaBinaryPackingValuesWriterForInteger(64, 64, HEAP),
                (out, i) -> out.writeInteger(i * i)));
        seeds.add(encoded(
                Type.INT64,
                new DeltaBinaryPackingValuesWriterForLong(64, 64, HEAP),
                (out, i) -> out.writeLong(1L << i)));
        seeds.add(encoded(Type.BYTE_ARRAY, new DeltaLengthByteArrayValuesWriter(64, 64, HEAP), text));
        seeds.add(encoded(Type.BYTE_ARRAY, new DeltaByteArrayWriter(64, 64, HEAP), text));
        seeds.add(encoded(Type.DOUBLE, new DoubleByteStreamSplitValuesWriter(64, 64, HEAP), ValuesWriter::writeDouble));
        seeds.add(encoded(
                Type.BOOLEAN,
                new RunLengthBitPackingHybridValuesWriter(1, 64, 64, HEAP),
                (out, i) -> out.writeBoolean(i > 0)));
        seeds.add(packed(column(Type.INT96), int96(), CompressionCodec.LZ4_RAW));
        seeds.add(packed(column(Type.INT96), int96(), CompressionCodec.UNCOMPRESSED));
        seeds.add(packed(
                column(Type.FIXED_LEN_BYTE_ARRAY)
                        .setType_length(12)
                        .setConverted_type(ConvertedType.DECIMAL)
                        .setPrecision(28)
                        .setScale(2),
                int96(),
                CompressionCodec.LZ4));
        return seeds;
    }

    private static byte[] written(Samples.Column column, int rows, Parquet.Codec codec, Path file) throws IOException {
        byte[] bytes = Samples.written(
                Samples.rows(List.of(column), rows), Parquet.file(file).compression(codec), file);
        int footerBytes = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
        FileMetaData footer =
                Util.readFileMetaData(new ByteArrayInputStream(bytes, bytes.length - 8 - footerBytes, footerBytes));
        ByteArrayOutputStream out = start();
        for (ColumnChunk chunk : footer.row_groups.get(0).columns) {
            ColumnMetaData meta = chunk.meta_data;
            long from = meta.isSetDictionary_page_offset() ? meta.dictionary_page_offset : meta.data_page_offset;
            ByteArrayInputStream pages = new ByteArrayInputStream(bytes, (int) from, (int) meta.total_compressed_size);
            int first = out.size();
            while (pages.available() > 0) {
                PageHeader header = Util.readPageHeader(pages);
                header.unsetCrc();
                Util.writePageHeader(header, out);
                out.write(pages.readNBytes(header.compressed_page_size));
            }
            meta.setData_page_offset(first)
                    .setTotal_compressed_size(out.size() - first)
                    .unsetDictionary_page_offset();
            chunk.unsetOffset_index_offset();
        }
        footer.getKey_value_metadata().forEach(pair -> pair.setValue(pair.value.replaceAll("\\s", "")));
        return end(out, footer);
    }

    /** A page of version 2, of a repeated column with one row. */
    private static byte[] encoded(Type type, ValuesWriter values, ObjIntConsumer<ValuesWriter> write)
            throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.write(new byte[] {3, 0b110, 2 * VALUES, 1});
        for (int i = 0; i < VALUES; i++) {
            write.accept(values, i);
        }
        values.getBytes().writeAllTo(body);
        Encoding encoding = Encoding.valueOf(values.getEncoding().name());
        PageHeader header = new PageHeader(PageType.DATA_PAGE_V2, body.size(), body.size())
                .setData_page_header_v2(new DataPageHeaderV2(VALUES, 0, 1, encoding, 2, 2));
        SchemaElement column = column(type).setRepetition_type(FieldRepetitionType.REPEATED);
        return twice(column, 1, header, body.toByteArray(), CompressionCodec.UNCOMPRESSED);
    }

    /** A page of version 1 whose levels are in the oldest encoding. */
    private static byte[] packed(SchemaElement column, byte[] values, CompressionCodec codec) throws IOException {
        byte[] plain = Input.of(values, 0b1110_0000);
        byte[] body = codec == CompressionCodec.UNCOMPRESSED
                ? plain
                : LZ4Factory.safeInstance().fastCompressor().compress(plain);
        if (codec == CompressionCodec.LZ4) {
            body = Input.of(body, 0, 0, 0, plain.length, 0, 0, 0, body.length);
        }
        PageHeader header = new PageHeader(PageType.DATA_PAGE, plain.length, body.length)
                .setData_page_header(
                        new DataPageHeader(VALUES, Encoding.PLAIN, Encoding.BIT_PACKED, Encoding.BIT_PACKED));
        return twice(column, VALUES, header, body, codec);
    }

    /** A file that holds a page twice, with an offset index. It claims so many bytes that each row is a chunk. */
    private static byte[] twice(SchemaElement column, int rows, PageHeader header, byte[] body, CompressionCodec codec)
            throws IOException {
        ByteArrayOutputStream out = start();
        OffsetIndex index = new OffsetIndex();
        for (int page = 0; page < 2; page++) {
            index.addToPage_locations(new PageLocation(out.size(), body.length, (long) page * rows));
            Util.writePageHeader(header, out);
            out.write(body);
        }
        int end = out.size();
        Util.writeOffsetIndex(index, out);
        ColumnChunk chunk = new ColumnChunk(4)
                .setOffset_index_offset(end)
                .setOffset_index_length(out.size() - end)
                .setMeta_data(new ColumnMetaData(
                        column.type, List.of(), List.of(column.name), codec, 2 * VALUES, 1 << 28, end - 4, 4));
        FileMetaData footer = new FileMetaData(
                1,
                List.of(new SchemaElement("m").setNum_children(1), column),
                2L * rows,
                List.of(new RowGroup(List.of(chunk), end, 2L * rows)));
        if (column.type == Type.INT96) {
            footer.addToKey_value_metadata(new KeyValue("writer.time.zone").setValue("Europe/Berlin"));
            footer.addToKey_value_metadata(new KeyValue("writer.date.proleptic").setValue("false"));
        }
        return end(out, footer);
    }

    private static SchemaElement column(Type type) {
        return new SchemaElement("v").setType(type).setRepetition_type(FieldRepetitionType.OPTIONAL);
    }

    private static byte[] int96() {
        ByteBuffer values = ByteBuffer.allocate(12 * VALUES).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < VALUES; i++) {
            values.putLong(256_000L * i).putInt(2_460_000 - 200_000 * i);
        }
        return values.array();
    }

    private static ByteArrayOutputStream start() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes("PAR1".getBytes(US_ASCII));
        return out;
    }

    private static byte[] end(ByteArrayOutputStream out, FileMetaData footer) throws IOException {
        out.write(ParquetTarget.FOOTER.getBytes(US_ASCII));
        Util.writeFileMetaData(footer, out);
        return out.toByteArray();
    }
}
