package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.vector.BytesVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of text, left where it lies: value {@code i} is {@code data[starts[i] .. ends[i])}. A parser keeps none
 * of the arrays but {@code nulls}, so the others can be filled again.
 */
public record Slices(byte[] data, int[] starts, int[] ends, int count, boolean @Nullable [] nulls) {
    /** Views the values of a vector, without copying their bytes. */
    public static Slices of(BytesVector text) {
        int[] ends = Arrays.copyOfRange(text.offsets(), 1, text.size() + 1);
        return new Slices(text.data(), text.offsets(), ends, text.size(), text.nulls());
    }

    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    public String string(int row) {
        return new String(data, starts[row], ends[row] - starts[row], UTF_8);
    }
}
