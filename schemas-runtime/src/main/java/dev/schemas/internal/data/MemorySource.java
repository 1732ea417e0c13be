package dev.schemas.internal.data;

import dev.schemas.io.Chunk;
import dev.schemas.io.Source;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.type.RowType;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source that is its own single split, and whose rows already have the requested type. */
interface MemorySource extends Source, Split {
    RowType rowType();

    @Override
    default RowType discover() {
        return rowType();
    }

    /** Returns a reader of the chunks that a supplier gives until it gives null. */
    static SplitReader reader(Supplier<@Nullable Chunk> chunks) {
        return new SplitReader() {
            @Override
            public @Nullable Chunk next() {
                return chunks.get();
            }

            @Override
            public void close() {}
        };
    }
}
