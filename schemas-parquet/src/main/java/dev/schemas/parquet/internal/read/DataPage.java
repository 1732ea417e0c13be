package dev.schemas.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** A page of rows, in either version. It is decoded once, by the first of the chunks that share it. */
@SuppressWarnings("ByteBufferBackingArray") // A body wraps a whole array.
final class DataPage {
    record Loaded(PageLevels levels, PageValues values) {}

    private final long position;
    private final boolean isFirst;
    private final Shape.Leaf leaf;
    private final ReadOptions limits;
    private final int entries;
    private final AtomicBoolean claimed = new AtomicBoolean();
    private @Nullable StoredPage stored;
    private @Nullable Loaded loaded;
    private int expectedRows = -1;

    DataPage(StoredPage stored, long position, boolean isFirst, Shape.Leaf leaf, ReadOptions limits) {
        this.stored = stored;
        this.position = position;
        this.isFirst = isFirst;
        this.leaf = leaf;
        this.limits = limits;
        PageHeader header = stored.header();
        if (!header.isSetData_page_header() && !header.isSetData_page_header_v2()) {
            throw Unreadable.damaged("a page does not say what it holds");
        }
        entries = header.isSetData_page_header_v2()
                ? header.data_page_header_v2.num_values
                : header.data_page_header.num_values;
        if (entries < 0) {
            throw Unreadable.damaged("a page has a negative number of values");
        }
    }

    long position() {
        return position;
    }

    int entries() {
        return entries;
    }

    /** Notes what the offset index says of this page, so that a wrong index cannot shift rows. */
    synchronized void expectRows(long rows) {
        if (rows < 0 || rows > entries) {
            throw Unreadable.damaged("a page contradicts the offset index");
        }
        expectedRows = (int) rows;
    }

    /** Tells whether this is the first chunk to ask, and so the one that should decode the page. */
    boolean claim() {
        return !claimed.getAndSet(true);
    }

    synchronized Loaded load() {
        if (loaded == null) {
            StoredPage page = requireNonNull(stored);
            Loaded decoded = page.header().isSetData_page_header_v2() ? secondVersion(page) : firstVersion(page);
            if (expectedRows >= 0 && (expectedRows != decoded.levels.rows() || !decoded.levels.beginsWithRow())) {
                throw Unreadable.damaged("a page contradicts the offset index");
            }
            if (isFirst && !decoded.levels.beginsWithRow()) {
                throw Unreadable.damaged("a column begins in the middle of a row");
            }
            loaded = decoded;
            stored = null;
        }
        return loaded;
    }

    private Loaded firstVersion(StoredPage page) {
        DataPageHeader header = page.header().data_page_header;
        ByteBuffer body = LittleEndian.view(page.body(), 0, page.length());
        LevelList repetitions = firstVersionLevels(
                body, header.repetition_level_encoding, leaf.depth().repetition(), 0);
        int maxDefinition = leaf.depth().definition();
        LevelList definitions =
                firstVersionLevels(body, header.definition_level_encoding, maxDefinition, maxDefinition);
        return withValues(repetitions, definitions, header.encoding, body);
    }

    private Loaded secondVersion(StoredPage page) {
        DataPageHeaderV2 header = page.header().data_page_header_v2;
        ByteBuffer body = LittleEndian.view(page.body(), 0, page.length());
        LevelList repetitions =
                levels(body, header.repetition_levels_byte_length, leaf.depth().repetition(), 0);
        int maxDefinition = leaf.depth().definition();
        LevelList definitions = levels(body, header.definition_levels_byte_length, maxDefinition, maxDefinition);
        return withValues(repetitions, definitions, header.encoding, body);
    }

    private Loaded withValues(
            @Nullable LevelList repetitions, @Nullable LevelList definitions, Encoding encoding, ByteBuffer body) {
        PageLevels levels = new PageLevels(entries, leaf.depth().definition(), repetitions, definitions);
        if ((repetitions != null && repetitions.exceeds(leaf.depth().repetition()))
                || (definitions != null && definitions.exceeds(leaf.depth().definition()))) {
            throw Unreadable.damaged("a page has levels that its schema does not allow");
        }
        return new Loaded(
                levels, new ValueDecoder(leaf.storedAs(), limits).decode(encoding, body, levels.valuesBefore(entries)));
    }

    private @Nullable LevelList firstVersionLevels(ByteBuffer body, Encoding encoding, int max, int usual) {
        if (max == 0) {
            return null;
        }
        return switch (encoding) {
            case RLE -> levels(body, body.getInt(pass(body, Integer.BYTES)), max, usual);
            case BIT_PACKED -> packedLevels(body, max, usual);
            default -> throw Unreadable.damaged("levels are encoded as " + encoding);
        };
    }

    private @Nullable LevelList levels(ByteBuffer body, int length, int max, int usual) {
        int from = pass(body, length);
        int width = LittleEndian.bitWidth(max);
        // The first pass also proves that the entries exist, before room is made for them.
        if (max == 0 || new Runs(body.array(), from, from + length, width).skip(entries, usual)) {
            return null;
        }
        limits.checkPage(2L * entries);
        Runs runs = new Runs(body.array(), from, from + length, width);
        return LevelList.decode((out, count) -> runs.read(out, 0, count), entries, usual);
    }

    private LevelList packedLevels(ByteBuffer body, int max, int usual) {
        ByteBuffer packed = body.slice();
        pass(body, ((long) entries * LittleEndian.bitWidth(max) + 7) / 8);
        ValuesReader reader = new ByteBitPackingValuesReader(max, Packer.BIG_ENDIAN);
        try {
            reader.initFromPage(entries, ByteBufferInputStream.wrap(packed));
        } catch (IOException e) {
            throw Unreadable.damaged("a page has fewer levels than it claims");
        }
        limits.checkPage(2L * entries);
        return LevelList.decode(
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = reader.readInteger();
                    }
                },
                entries,
                usual);
    }

    /** Moves past the bytes of some levels, and returns where they start. */
    private static int pass(ByteBuffer body, long length) {
        if (length < 0 || length > body.remaining()) {
            throw Unreadable.damaged("a page has fewer levels than it claims");
        }
        int start = body.position();
        body.position(start + (int) length);
        return start;
    }
}
