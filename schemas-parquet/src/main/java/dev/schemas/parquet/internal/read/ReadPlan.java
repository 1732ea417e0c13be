package dev.schemas.parquet.internal.read;

import dev.schemas.bind.Binding;
import dev.schemas.error.Messages;
import dev.schemas.file.DataFile;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Shape;
import java.io.Serializable;
import java.util.List;

/**
 * What the row groups of one file share.
 *
 * @param length the file's length when its footer was read
 * @param columns the top-level columns that the binding takes
 */
record ReadPlan(
        DataFile file, long length, ReadOptions options, WriterClock clock, List<Shape> columns, Binding binding)
        implements Serializable {
    List<Shape.Leaf> leaves() {
        return columns.stream().flatMap(column -> column.leaves().stream()).toList();
    }

    ReadPlan withColumns(int from, int to) {
        return new ReadPlan(file, length, options, clock, columns.subList(from, to), binding);
    }

    static String place(DataFile file, Shape.Leaf leaf) {
        return file + ": column " + Messages.quote(String.join(".", leaf.path()));
    }
}
