package dev.schemas.internal.data;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.FieldBinder;
import dev.schemas.bind.Leniency;
import dev.schemas.function.SerializableSupplier;
import dev.schemas.internal.operator.RowOperators;
import dev.schemas.internal.term.Lazy;
import dev.schemas.record.RecordCodec;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The Java objects that stand for a flow's rows: records, or {@code Row}s. */
public final class Shape<T> implements Serializable {
    private static final int BATCH_CELLS = 10 * Batch.TARGET_ROWS;

    private final RowType rowType;
    private final boolean declared;
    private final Lazy<RecordCodec<T>> codec;
    private final boolean constrained;
    private transient volatile @Nullable List<FieldBinder> checks;

    /** Takes whether the row type is a record's, which steps that keep the shape must then keep to. */
    public Shape(RowType rowType, boolean declared, SerializableSupplier<RecordCodec<T>> codec) {
        this.rowType = rowType;
        this.declared = declared;
        this.codec = new Lazy<>(codec);
        this.constrained = rowType.anyField(field -> field.has(Trait.Constraint.class));
    }

    public static <T> Shape<T> of(RecordSchema<T> schema) {
        return new Shape<>(schema.rowType(), true, schema::codec);
    }

    public RowType rowType() {
        return rowType;
    }

    /** Returns how many objects make a batch: fewer if they are wide, so that their columns stay in the cache. */
    int batchRows() {
        return Math.max(1, Math.min(Batch.TARGET_ROWS, BATCH_CELLS / Math.max(1, rowType.size())));
    }

    public boolean isDeclared() {
        return declared;
    }

    public RecordCodec<T> codec() {
        return codec.get();
    }

    /** Builds the objects of a batch, less those whose constructor throws. */
    public List<T> decode(Batch batch, Rejects rejects) {
        BatchFaults faults = RowOperators.faultsOf(rowType, batch);
        List<T> objects = codec().decode(batch.columns(), batch.size(), faults);
        faults.sendTo(rejects);
        return faults.isEmpty()
                ? objects
                : IntStream.range(0, batch.size())
                        .filter(row -> !faults.isBad(row))
                        .mapToObj(objects::get)
                        .toList();
    }

    /** Takes objects apart, and checks the constraints of their fields. */
    public List<Vector> encode(List<? extends T> objects, Faults faults) {
        List<Vector> columns = codec().encode(objects, faults);
        if (constrained) {
            List<FieldBinder> binders = checks;
            if (binders == null) {
                binders = rowType.fields().stream()
                        .map(field ->
                                FieldBinder.of(field.type(), field.nullable(), field, Leniency.READ, field.label()))
                        .toList();
                checks = binders;
            }
            for (int i = 0; i < columns.size(); i++) {
                binders.get(i).apply(columns.get(i), null, faults.in(rowType.field(i)));
            }
        }
        return columns;
    }

    /** Reports what a user's lambda threw. Its message may quote the row, so it is left out if a field is sensitive. */
    public void reportThrown(int row, RuntimeException thrown, Faults faults) {
        boolean hidden = rowType.anyField(field -> field.has(Trait.Sensitive.class));
        faults.report(
                row,
                null,
                null,
                "the function threw " + (hidden ? thrown.getClass().getName() : thrown),
                hidden ? null : thrown);
    }
}
