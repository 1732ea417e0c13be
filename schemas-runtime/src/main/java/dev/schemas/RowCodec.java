package dev.schemas;

import dev.schemas.batch.EachValue;
import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.expr.Node;
import dev.schemas.internal.data.Shape;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Scope;
import dev.schemas.internal.term.Term;
import dev.schemas.record.RecordCodec;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts between {@link Row}s and columns, and remembers which field each name means. */
final class RowCodec implements RecordCodec<Row> {
    private final RowType rowType;
    private final Map<Node, Term> resolved = new ConcurrentHashMap<>();

    RowCodec(RowType rowType) {
        this.rowType = rowType;
    }

    static Shape<Row> shape(RowType rowType) {
        return new Shape<>(rowType, false, () -> new RowCodec(rowType));
    }

    RowType rowType() {
        return rowType;
    }

    Term resolve(Node field) {
        return resolved.computeIfAbsent(field, node -> Scope.of(rowType).read(Lookup.path(rowType, node)));
    }

    @Override
    public List<Row> decode(List<Vector> columns, int size, Faults faults) {
        return IntStream.range(0, size)
                .mapToObj(index -> new Row(this, columns, index))
                .toList();
    }

    @Override
    public List<Vector> encode(List<? extends Row> rows, Faults faults) {
        boolean[] alike = alike(rows);
        return IntStream.range(0, rowType.size())
                .mapToObj(i -> column(
                        rowType.field(i),
                        rows.size(),
                        index -> {
                            Row row = rows.get(index);
                            if (row == null) {
                                throw new Misfit(null, "has no value, since the whole row is null");
                            }
                            return alike[index]
                                    ? row.get(i)
                                    : row.get(rowType.field(i).column());
                        },
                        faults))
                .toList();
    }

    /** Tells which rows have these very fields. Theirs are taken by position, since a join may leave two of one name. */
    private boolean[] alike(List<? extends Row> rows) {
        boolean[] alike = new boolean[rows.size()];
        RowType equal = rowType;
        for (int i = 0; i < alike.length; i++) {
            Row row = rows.get(i);
            alike[i] = row != null && equal.equals(row.rowType());
            // The next row likely has the same instance, which compares at once.
            equal = alike[i] ? row.rowType() : equal;
        }
        return alike;
    }

    @Override
    public Object snapshot(Row row, LongConsumer bytes) {
        bytes.accept(row.bytes());
        return row;
    }

    @Override
    public boolean hasConstructorLogic() {
        return false;
    }

    /** Makes a field's column of plain Java values. */
    static Vector column(Field field, int size, IntFunction<@Nullable Object> values, Faults faults) {
        return EachValue.build(field.type(), size, null, faults.in(field), (row, out) -> {
            Object value = values.apply(row);
            if (value == null && !field.nullable()) {
                throw new Misfit(null, "has no value");
            }
            Values.append(field.type(), out, value);
        });
    }
}
