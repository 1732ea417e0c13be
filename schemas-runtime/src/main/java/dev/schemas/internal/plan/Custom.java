package dev.schemas.internal.plan;

import dev.schemas.batch.Batch;
import dev.schemas.function.SerializableFunction;
import dev.schemas.io.Chunk;
import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;

/**
 * Runs a user's code on each batch. It sees every column, and nothing moves across it.
 *
 * @param rowByRow whether each result comes from one row alone, and keeps that row's origin
 */
public record Custom(
        String step, Plan input, RowType rowType, boolean rowByRow, SerializableFunction<Batch, Chunk> function)
        implements Plan {
    /** The name of the step that runs a record's hand-written constructor. */
    public static final String CONSTRUCTOR = "constructor";

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public BitSet needs(int index, BitSet used) {
        return Plan.all(input.rowType());
    }

    @Override
    public String detail() {
        return "a lambda, so all columns are kept and no filter passes it";
    }
}
