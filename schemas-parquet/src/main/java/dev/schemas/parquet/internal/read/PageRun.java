package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Shape;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one column that hold the rows of a chunk.
 *
 * @param skippedRows how many rows begin in the first page that belong to earlier chunks
 * @param rows how many rows the chunk has
 * @param isLast whether the pages must end with those rows
 */
record PageRun(
        Shape.Leaf leaf,
        ReadOptions limits,
        @Nullable DictionaryPage dictionary,
        Deque<DataPage> pages,
        int skippedRows,
        int rows,
        boolean isLast) {}
