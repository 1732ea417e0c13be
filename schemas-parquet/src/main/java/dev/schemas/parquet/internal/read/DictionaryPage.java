package dev.schemas.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.vector.Vector;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** The dictionary of one column of a row group. It is decoded once, and all chunks share it. */
final class DictionaryPage {
    private final Shape.Leaf leaf;
    private final ReadOptions limits;
    private final int entryBytes;
    private @Nullable StoredPage stored;
    private @Nullable Vector entries;

    DictionaryPage(StoredPage stored, Shape.Leaf leaf, ReadOptions limits) {
        this.stored = stored;
        this.leaf = leaf;
        this.limits = limits;
        if (!stored.header().isSetDictionary_page_header()) {
            throw Unreadable.damaged("a page does not say what it holds");
        }
        entryBytes = stored.length() / Math.max(1, stored.header().dictionary_page_header.num_values);
    }

    /** Returns the average size of an entry, without decoding any. */
    int entryBytes() {
        return entryBytes;
    }

    synchronized Vector entries() {
        if (entries == null) {
            StoredPage page = requireNonNull(stored);
            int count = page.header().dictionary_page_header.num_values;
            if (count < 0 || count > 8L * page.length()) {
                throw Unreadable.damaged("a dictionary has fewer values than it claims");
            }
            ByteBuffer body = LittleEndian.view(page.body(), 0, page.length());
            PageValues values = new ValueDecoder(leaf.storedAs(), limits).decode(Encoding.PLAIN, body, count);
            entries = new ValueCopier(leaf.storedAs(), null)
                    .copy(List.of(new ValueCopier.Range(values, 0, count)), count, null);
            stored = null;
        }
        return entries;
    }
}
