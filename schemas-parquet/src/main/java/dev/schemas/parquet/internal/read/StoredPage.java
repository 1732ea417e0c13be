package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.Unreadable;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;

/** A page as the file holds it: its body starts at {@code from}. */
record StoredPage(PageHeader header, CompressionCodec codec, byte[] bytes, int from) {
    /** Returns the length of the body once it is decompressed. */
    int length() {
        return isCompressed() ? header.uncompressed_page_size : header.compressed_page_size;
    }

    /** Checks the checksum, and returns the decompressed body with {@link LittleEndian#PADDING}. */
    byte[] body() {
        int stored = header.compressed_page_size;
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes, from, stored);
            if ((int) checksum.getValue() != header.crc) {
                throw Unreadable.damaged("a page does not match its checksum");
            }
        }
        DataPageHeaderV2 second = header.data_page_header_v2;
        int levels = second == null ? 0 : second.repetition_levels_byte_length + second.definition_levels_byte_length;
        if (levels < 0 || levels > Math.min(stored, length())) {
            throw Unreadable.damaged("a page has fewer levels than it claims");
        }
        CompressionCodec used = isCompressed() && length() > levels ? codec : CompressionCodec.UNCOMPRESSED;
        byte[] body = Decompression.apply(
                used, bytes, from + levels, length() > levels ? stored - levels : 0, levels, length() - levels);
        System.arraycopy(bytes, from, body, 0, levels);
        return body;
    }

    private boolean isCompressed() {
        return codec != CompressionCodec.UNCOMPRESSED
                && (!header.isSetData_page_header_v2() || header.data_page_header_v2.is_compressed);
    }
}
