package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.RowType;
import dev.schemas.vector.StructVector;
import org.jspecify.annotations.Nullable;

/** Spells a row as JSON for the reject file, which needs every value, sensitive or not, for the row to be mended. */
final class RowJson {
    private RowJson() {}

    static @Nullable String of(RowType type, Batch batch, int row) {
        return TextPrinter.show(
                type, new StructVector(batch.size(), batch.columns().subList(0, type.size()), null), row);
    }
}
