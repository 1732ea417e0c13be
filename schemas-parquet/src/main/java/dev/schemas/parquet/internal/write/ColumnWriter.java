package dev.schemas.parquet.internal.write;

import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column of one row group, and holds its compressed pages. It uses a dictionary until that stops paying,
 * and plain pages from there on. Used by one thread at a time.
 */
final class ColumnWriter {
    private static final int PAGE_BYTES = 1 << 20;
    private static final int DICTIONARY_BYTES = 1 << 20;

    private final Shape.Leaf leaf;
    private final PagePacker packer;
    private final Bounds bounds;
    private final List<byte[]> pages = new ArrayList<>();
    private final List<Long> firstRows = new ArrayList<>();
    private @Nullable Dictionary dictionary;
    private byte @Nullable [] dictionaryPage;
    private int indexedPages;
    private long rows;
    private long entries;
    private long values;
    private long plainBytes;
    private long storedBytes;

    ColumnWriter(Shape.Leaf leaf, PagePacker packer) {
        this.leaf = leaf;
        this.packer = packer;
        bounds = new Bounds(leaf);
        dictionary = leaf.storedAs().physical() == Physical.BOOLEAN ? null : new Dictionary(leaf.storedAs());
    }

    int index() {
        return leaf.index();
    }

    /** Returns the size of the pages so far without compression. */
    long plainBytes() {
        return plainBytes;
    }

    /** Encodes more rows, and returns the bytes of heap that the column then holds. */
    long add(List<Piece> pieces) {
        PageBuffer buffer = packer.borrow();
        long bytes = 0;
        for (int from = 0, to = 1; to <= pieces.size(); to++) {
            bytes += pieces.get(to - 1).heapBytes();
            if (bytes >= PAGE_BYTES || to == pieces.size()) {
                addPage(pieces.subList(from, to), buffer);
                from = to;
                bytes = 0;
            }
        }
        packer.giveBack(buffer);
        return storedBytes + (dictionary == null ? 0 : dictionary.heapBytes());
    }

    /** Encodes the dictionary, and returns the size of the column in the file. */
    long finish() {
        PageBuffer buffer = packer.borrow();
        closeDictionary(buffer);
        packer.giveBack(buffer);
        return storedBytes;
    }

    ColumnMetaData writeTo(CountingOutput out, OffsetIndex index) throws IOException {
        ColumnMetaData column = new ColumnMetaData(
                leaf.storedAs().physical().thrift(),
                new ArrayList<>(List.of(Encoding.PLAIN, Encoding.RLE)),
                leaf.path(),
                packer.codec(),
                entries,
                plainBytes,
                storedBytes,
                0);
        if (dictionaryPage != null) {
            column.setDictionary_page_offset(out.position()).addToEncodings(Encoding.RLE_DICTIONARY);
            column.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
            column.addToEncoding_stats(
                    new PageEncodingStats(PageType.DATA_PAGE, Encoding.RLE_DICTIONARY, indexedPages));
            out.write(dictionaryPage);
        }
        if (pages.size() > indexedPages) {
            column.addToEncoding_stats(
                    new PageEncodingStats(PageType.DATA_PAGE, Encoding.PLAIN, pages.size() - indexedPages));
        }
        column.setData_page_offset(out.position());
        for (int i = 0; i < pages.size(); i++) {
            index.addToPage_locations(new PageLocation(out.position(), pages.get(i).length, firstRows.get(i)));
            out.write(pages.get(i));
        }
        return column.setStatistics(bounds.statistics().setNull_count(entries - values));
    }

    private void addPage(List<Piece> pieces, PageBuffer buffer) {
        List<Dense> parts = pieces.stream().map(Piece::values).toList();
        int pageEntries = pieces.stream().mapToInt(Piece::entries).sum();
        int count = parts.stream().mapToInt(Dense::count).sum();
        buffer.clear();
        writeLevels(pieces, pageEntries, Piece::repetitions, leaf.depth().repetition(), buffer);
        writeLevels(pieces, pageEntries, Piece::definitions, leaf.depth().definition(), buffer);
        boolean indexed = count > 0 && writeIndexes(parts, count, buffer);
        if (!indexed) {
            writePlain(parts, buffer);
        }
        PageHeader header = new PageHeader(PageType.DATA_PAGE, 0, 0)
                .setData_page_header(new DataPageHeader(
                        pageEntries, indexed ? Encoding.RLE_DICTIONARY : Encoding.PLAIN, Encoding.RLE, Encoding.RLE));
        pages.add(pack(header, buffer));
        firstRows.add(rows);
        rows += pieces.stream().mapToInt(Piece::rows).sum();
        entries += pageEntries;
        values += count;
        indexedPages += indexed ? 1 : 0;
        if (count > 0 && (!indexed || (dictionary != null && dictionary.plainBytes() > DICTIONARY_BYTES))) {
            closeDictionary(buffer);
        }
    }

    private interface LevelsOf {
        int @Nullable [] get(Piece piece);
    }

    private static void writeLevels(List<Piece> pieces, int count, LevelsOf levelsOf, int max, PageBuffer buffer) {
        if (max == 0) {
            return;
        }
        int start = buffer.extend(4);
        if (pieces.stream().allMatch(piece -> levelsOf.get(piece) == null)) {
            RunEncoder.writeRepeated(max, count, LittleEndian.bitWidth(max), buffer);
        } else {
            int[] levels = buffer.numbers(count);
            int at = 0;
            for (Piece piece : pieces) {
                int[] own = levelsOf.get(piece);
                if (own == null) {
                    Arrays.fill(levels, at, at + piece.entries(), max);
                } else {
                    System.arraycopy(own, 0, levels, at, piece.entries());
                }
                at += piece.entries();
            }
            RunEncoder.write(levels, count, LittleEndian.bitWidth(max), buffer);
        }
        LittleEndian.putInt(buffer.bytes(), start, buffer.length() - start - 4);
    }

    /** Writes indexes into the dictionary, unless there is none or the first page shows that it would save nothing. */
    private boolean writeIndexes(List<Dense> parts, int count, PageBuffer buffer) {
        if (dictionary == null) {
            return false;
        }
        int[] ids = buffer.numbers(count);
        int at = 0;
        long plain = 0;
        for (Dense part : parts) {
            dictionary.add(part, ids, at);
            at += part.count();
            plain += part.plainBytes(leaf.storedAs());
        }
        int width = Math.max(1, LittleEndian.bitWidth(dictionary.size() - 1));
        if (indexedPages == 0 && dictionary.plainBytes() + (long) count * width / 8 >= plain) {
            return false;
        }
        buffer.writeByte(width);
        RunEncoder.write(ids, count, width, buffer);
        return true;
    }

    private void writePlain(List<Dense> parts, PageBuffer buffer) {
        parts.forEach(bounds::add);
        PlainEncoder.write(leaf.storedAs(), parts, buffer);
    }

    private void closeDictionary(PageBuffer buffer) {
        Dictionary closed = dictionary;
        dictionary = null;
        if (closed != null && indexedPages > 0) {
            buffer.clear();
            writePlain(List.of(closed.entries()), buffer);
            dictionaryPage = pack(
                    new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                            .setDictionary_page_header(new DictionaryPageHeader(closed.size(), Encoding.PLAIN)),
                    buffer);
        }
    }

    private byte[] pack(PageHeader header, PageBuffer body) {
        byte[] page = packer.pack(header, body);
        storedBytes += page.length;
        plainBytes += page.length - header.compressed_page_size + header.uncompressed_page_size;
        return page;
    }
}
