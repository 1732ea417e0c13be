package dev.schemas.parquet.internal.read;

import dev.schemas.file.RandomInput;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Fetches the pages of one column of a row group, and deals them out by rows. It decodes only what it must to count rows. */
final class PageScanner {
    private static final int LARGEST_FETCH = 1 << 20;
    private static final int LARGEST_REQUEST = 8 << 20;
    private static final int SMALLEST_FETCH = 8 << 10;
    private static final int USUAL_HEADER = 256;

    private final RandomInput input;
    private final ChunkPlace place;
    private final Shape.Leaf leaf;
    private final ReadOptions limits;
    private final int fetchBytes;

    /** The bytes from {@code position} on are at {@code at} in the window. Pages keep the window that they lie in. */
    private byte[] window = new byte[0];

    private int at;
    private long position;
    private long entries;

    private @Nullable DictionaryPage dictionary;
    private @Nullable Map<Long, Long> indexedRows;
    /** The page in which the next chunk begins, and how many of the rows that begin in it are dealt out or left. */
    private @Nullable DataPage shared;

    private int sharedRowsDealt;
    private int sharedRowsLeft;

    /**
     * What the first headers of a column tell.
     *
     * @param heldBytes about how much memory its dictionary and one page take while they are read
     * @param expandedBytes as {@link #expandedBytes()}
     */
    record Survey(long heldBytes, double expandedBytes) {}

    PageScanner(RandomInput input, ChunkPlace place, Shape.Leaf leaf, ReadOptions limits, int columns) {
        this.input = input;
        this.place = place;
        this.leaf = leaf;
        this.limits = limits;
        fetchBytes = Math.max(
                SMALLEST_FETCH,
                input.isRemote()
                        ? Math.min(LARGEST_REQUEST, (32 << 20) / columns)
                        : Math.min(LARGEST_FETCH, (8 << 20) / columns));
        position = place.start();
    }

    static Survey survey(RandomInput input, ChunkPlace place, Shape.Leaf leaf, ReadOptions limits) throws IOException {
        PageScanner scanner = new PageScanner(input, place, leaf, limits, Integer.MAX_VALUE);
        long held = 0;
        double expanded = 0;
        if (place.entries() > 0) {
            PageHeader header = scanner.readHeader();
            if (header.isSetDictionary_page_header()) {
                held = 2L * header.uncompressed_page_size;
                expanded = (double) place.entries()
                        * header.uncompressed_page_size
                        / Math.max(1, header.dictionary_page_header.num_values);
                scanner.position += limits.checkPage(header.compressed_page_size);
                scanner.at = scanner.window.length;
                if (scanner.position >= input.length()) {
                    throw Unreadable.damaged("a page goes past the end of the file");
                }
                header = scanner.readHeader();
            }
            int values = header.isSetData_page_header_v2()
                    ? header.data_page_header_v2.num_values
                    : header.isSetData_page_header() ? header.data_page_header.num_values : 0;
            held += (long) header.compressed_page_size + header.uncompressed_page_size + 4L * values;
        }
        return new Survey(held, expanded);
    }

    Shape.Leaf leaf() {
        return leaf;
    }

    /** Returns about how many bytes the column has once its dictionary, if it was met, is expanded. */
    double expandedBytes() {
        return dictionary == null ? 0 : (double) dictionary.entryBytes() * (double) place.entries();
    }

    /** Returns the pages of the next rows; with {@code isLast}, all pages that are left. */
    PageRun next(int rows, boolean isLast) throws IOException {
        Deque<DataPage> pages = new ArrayDeque<>();
        int skipped = shared == null ? 0 : sharedRowsDealt;
        long begun = shared == null ? 0 : sharedRowsLeft;
        int inLastPage = sharedRowsDealt + sharedRowsLeft;
        if (shared != null) {
            pages.add(shared);
        }
        // A row may go on in the next page, unless it is flat or an offset index promises that it does not.
        while (isLast
                || begun < rows
                || (begun == rows
                        && leaf.depth().repetition() > 0
                        && indexedRows().isEmpty())) {
            DataPage page = nextDataPage();
            if (page == null) {
                break;
            }
            pages.add(page);
            inLastPage = isLast ? 0 : rowsIn(page);
            begun += inLastPage;
        }
        sharedRowsLeft = (int) Math.max(0, begun - rows);
        sharedRowsDealt = inLastPage - sharedRowsLeft;
        shared = sharedRowsLeft > 0 && !isLast ? pages.getLast() : null;
        return new PageRun(leaf, limits, dictionary, pages, skipped, rows, isLast);
    }

    private int rowsIn(DataPage page) throws IOException {
        if (leaf.depth().repetition() == 0) {
            return page.entries();
        }
        Long indexed = indexedRows().get(page.position());
        if (indexed == null) {
            return page.load().levels().rows();
        }
        page.expectRows(indexed);
        return indexed.intValue();
    }

    /** Returns the rows of each page but the last, by the page's position. */
    private Map<Long, Long> indexedRows() throws IOException {
        if (indexedRows == null) {
            indexedRows = new HashMap<>();
            byte[] bytes = new byte[limits.checkPage(place.indexLength())];
            input.read(place.indexStart(), bytes, 0, bytes.length);
            OffsetIndex index = new OffsetIndex();
            if (bytes.length > 0 && Thrift.read(index, bytes, 0, bytes.length) >= 0) {
                for (int i = 1; i < index.page_locations.size(); i++) {
                    PageLocation page = index.page_locations.get(i - 1);
                    indexedRows.put(page.offset, index.page_locations.get(i).first_row_index - page.first_row_index);
                }
            }
        }
        return indexedRows;
    }

    private @Nullable DataPage nextDataPage() throws IOException {
        while (entries < place.entries()) {
            long start = position;
            PageHeader header = readHeader();
            int length = limits.checkPage(header.compressed_page_size);
            limits.checkPage(header.uncompressed_page_size);
            if (fetch(length) < length) {
                throw Unreadable.damaged("a page goes past the end of the file");
            }
            StoredPage stored = new StoredPage(header, place.codec(), window, at);
            at += length;
            position += length;
            if (header.type == PageType.DICTIONARY_PAGE) {
                if (dictionary != null || entries > 0) {
                    throw Unreadable.damaged("a dictionary is not the first page");
                }
                dictionary = new DictionaryPage(stored, leaf, limits);
            } else if (header.type == PageType.DATA_PAGE || header.type == PageType.DATA_PAGE_V2) {
                DataPage page = new DataPage(stored, start, entries == 0, leaf, limits);
                entries += page.entries();
                if (page.entries() > 0) {
                    return page;
                }
            }
        }
        return null;
    }

    private PageHeader readHeader() throws IOException {
        // A header does not tell its length, and statistics can make it long.
        for (long wanted = USUAL_HEADER; wanted <= Math.max(USUAL_HEADER, limits.maxPageBytes()); wanted *= 16) {
            int available = fetch((int) wanted);
            PageHeader header = new PageHeader();
            int length = Thrift.read(header, window, at, available);
            if (length >= 0) {
                at += length;
                position += length;
                return header;
            }
            if (available < wanted || wanted > place.end() - position) {
                break;
            }
        }
        throw Unreadable.damaged("the header of a page cannot be parsed");
    }

    /** Has the window hold {@code wanted} more bytes, if the file does, and returns how many it holds. */
    private int fetch(int wanted) throws IOException {
        int held = window.length - at;
        if (held < wanted) {
            // Early writers left the dictionary's header out of a column's size, so its end is no hard limit.
            long usual = Math.min(fetchBytes, place.end() - position + USUAL_HEADER);
            int length = (int) Math.min(Math.max(wanted + (long) USUAL_HEADER, usual), input.length() - position);
            window = Arrays.copyOfRange(window, at, at + Math.max(held, length));
            at = 0;
            input.read(position + held, window, held, window.length - held);
        }
        return window.length - at;
    }
}
