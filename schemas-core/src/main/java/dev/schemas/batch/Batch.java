package dev.schemas.batch;

import dev.schemas.error.Origin;
import dev.schemas.type.RowType;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A few thousand rows, as one immutable vector for each field of a row type that travels apart from it. */
public final class Batch {
    /** The rows that a source aims to put in a batch. */
    public static final int TARGET_ROWS = 4096;

    /** The size at which a source ends a batch early. One row may exceed it. */
    public static final int TARGET_BYTES = 1 << 20;

    private final int size;
    private final List<Vector> columns;
    private final Origins origins;
    private final Position position;

    public Batch(int size, List<Vector> columns, Origins origins) {
        this(size, columns, origins, Position.FIRST);
    }

    private Batch(int size, List<Vector> columns, Origins origins, Position position) {
        for (Vector column : columns) {
            if (column.size() != size) {
                throw new IllegalArgumentException("a column has " + column.size() + " values, not " + size);
            }
        }
        this.size = size;
        this.columns = List.copyOf(columns);
        this.origins = origins;
        this.position = position;
    }

    /** Lays batches of one row type end to end. */
    public static Batch concat(RowType type, List<Batch> batches) {
        List<Vector> columns = IntStream.range(0, type.size())
                .mapToObj(i -> VectorBuilder.concat(
                        type.field(i).type(),
                        batches.stream().map(batch -> batch.column(i)).toList()))
                .toList();
        return new Batch(batches.stream().mapToInt(Batch::size).sum(), columns, Origins.concat(batches));
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    public List<Vector> columns() {
        return columns;
    }

    public Vector column(int index) {
        return columns.get(index);
    }

    public Origins origins() {
        return origins;
    }

    public Position position() {
        return position;
    }

    /** Returns about how many bytes of heap the columns hold. */
    public long bytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /** Returns how many rows like these make a batch. */
    public int rowsPerBatch() {
        return (int) Math.max(1, Math.min(TARGET_ROWS, (long) TARGET_BYTES * Math.max(1, size) / Math.max(1, bytes())));
    }

    /** Returns the same rows with more columns after these. */
    public Batch append(List<Vector> more) {
        return withColumns(Stream.concat(columns.stream(), more.stream()).toList());
    }

    /** Returns the same rows with other columns. */
    public Batch withColumns(List<Vector> columns) {
        return new Batch(size, columns, origins, position);
    }

    /** Returns the same rows at another place in their input. */
    public Batch at(Position position) {
        return new Batch(size, columns, origins, position);
    }

    /** Returns the rows at the first {@code count} indexes. The batch keeps the array. */
    public Batch gather(int[] rows, int count) {
        List<Vector> picked = new ArrayList<>(columns.size());
        for (Vector column : columns) {
            picked.add(column.gather(rows, count));
        }
        return new Batch(count, picked, origins.gather(rows, count), position);
    }

    /** Returns the rows at some indexes, which ascend. */
    public Batch keep(int[] rows) {
        return rows.length == size ? this : gather(rows, rows.length);
    }

    /** Returns the same rows with copies of their origins, which then keep nothing of a larger batch alive. */
    public Batch detached() {
        List<Origin> copies = IntStream.range(0, size).mapToObj(origins::at).toList();
        return new Batch(size, columns, Origins.of(copies::get), position);
    }

    /** Returns the rows from {@code from} up to {@code to}. */
    public Batch slice(int from, int to) {
        return from == 0 && to == size ? this : gather(Selections.range(from, to), to - from);
    }
}
