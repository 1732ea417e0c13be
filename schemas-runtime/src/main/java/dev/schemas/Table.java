package dev.schemas;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.internal.data.BatchSource;
import dev.schemas.internal.data.Shape;
import dev.schemas.internal.plan.Read;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.RowType;
import dev.schemas.vector.Selections;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A flow whose rows are held in memory, in a fixed order. */
public final class Table<T> extends Flow<T> {
    private final List<Batch> batches;
    private final int[] starts;

    Table(RowType rowType, List<Batch> batches, Shape<T> shape) {
        super(new Read(new BatchSource(rowType, batches), rowType), shape);
        this.batches = batches;
        this.starts = new int[batches.size() + 1];
        for (int i = 0; i < batches.size(); i++) {
            starts[i + 1] = Math.addExact(starts[i], batches.get(i).size());
        }
    }

    /** Returns the number of rows. */
    public int size() {
        return starts[batches.size()];
    }

    /** Returns the row at an index, from 0. */
    public T get(int index) {
        int batch = Selections.rowOfElement(starts, batches.size(), Objects.checkIndex(index, size()));
        return shape().decode(batches.get(batch).slice(index - starts[batch], index - starts[batch] + 1), Rejects.THROW)
                .get(0);
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>(List.of(String.join("  ", rowType().columns())));
        for (Batch batch : batches) {
            for (int row = 0; row < batch.size(); row++) {
                int at = row;
                lines.add(IntStream.range(0, rowType().size())
                        .mapToObj(i -> TextPrinter.show(rowType().field(i).type(), batch.column(i), at))
                        .collect(Collectors.joining("  ")));
            }
        }
        return String.join("\n", lines);
    }
}
