package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.Serializable;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.RowGroup;

/**
 * Where one column of a row group lies.
 *
 * @param entries its values, nulls and empty lists
 * @param plainBytes its size without compression
 * @param indexLength the length of its offset index, or 0 if it has none
 */
record ChunkPlace(
        long start, long end, CompressionCodec codec, long entries, long plainBytes, long indexStart, int indexLength)
        implements Serializable {
    static ChunkPlace of(RowGroup group, Shape.Leaf leaf, long fileLength) {
        ColumnChunk chunk = group.columns.get(leaf.index());
        if (chunk.isSetCrypto_metadata() || chunk.isSetEncrypted_column_metadata()) {
            throw Footer.encrypted();
        }
        if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
            throw Unreadable.unsupported(
                    "a summary file, whose columns lie in other files,", "read the data files themselves");
        }
        ColumnMetaData column = chunk.meta_data;
        if (column == null) {
            throw Unreadable.damaged("the footer does not describe the column");
        }
        Decompression.checkSupported(column.codec);
        // Some writers give the offset of a missing dictionary as zero, or that of missing data pages.
        boolean hasDictionary =
                column.dictionary_page_offset > 0 && column.dictionary_page_offset < column.data_page_offset;
        long start = hasDictionary ? column.dictionary_page_offset : column.data_page_offset;
        if (start < 4 || column.total_compressed_size < 0 || column.total_compressed_size > fileLength - start) {
            throw Unreadable.damaged("the column lies outside the file");
        }
        if (column.type != leaf.storedAs().physical().thrift()) {
            throw Unreadable.damaged("the column is not of the type that the schema gives");
        }
        boolean indexed = chunk.offset_index_offset > 0
                && chunk.offset_index_length > 0
                && chunk.offset_index_length <= fileLength - chunk.offset_index_offset;
        return new ChunkPlace(
                start,
                start + column.total_compressed_size,
                column.codec,
                column.num_values,
                column.total_uncompressed_size,
                indexed ? chunk.offset_index_offset : 0,
                indexed ? chunk.offset_index_length : 0);
    }
}
