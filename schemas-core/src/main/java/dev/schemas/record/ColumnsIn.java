package dev.schemas.record;

import dev.schemas.type.Field;
import dev.schemas.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns from which a generated codec builds records. It fetches them all, then asks for each row. */
public final class ColumnsIn {
    private final GeneratedCodec<?> codec;
    private final List<Vector> columns;
    private final Skips skips;

    ColumnsIn(GeneratedCodec<?> codec, List<Vector> columns, Skips skips) {
        this.codec = codec;
        this.columns = columns;
        this.skips = skips;
    }

    public long[] longs(int index) {
        return checked(index).asLongs().values();
    }

    public double[] doubles(int index) {
        return checked(index).asDoubles().values();
    }

    public @Nullable Object[] objects(int index) {
        Component component = codec.components.get(index);
        return component.mapping.decode(checked(index), skips.in(component.field));
    }

    /** Tells whether a row has all its values. */
    public boolean has(int row) {
        return !skips.has(row);
    }

    /** Reports what the constructor threw. */
    public void fail(int row, Throwable thrown) {
        String rule = Thrown.describe(codec.simpleName() + " refused the row", thrown, codec.rowType);
        skips.report(row, null, null, rule, Thrown.cause(thrown, codec.rowType));
    }

    private Vector checked(int index) {
        Vector column = columns.get(index);
        Field field = codec.rowType.field(index);
        boolean[] nulls = field.nullable() ? null : column.nulls();
        for (int row = 0; nulls != null && row < column.size(); row++) {
            if (nulls[row] && !skips.has(row)) {
                skips.in(field).report(row, null, GeneratedCodec.MISSING);
            }
        }
        return column;
    }
}
