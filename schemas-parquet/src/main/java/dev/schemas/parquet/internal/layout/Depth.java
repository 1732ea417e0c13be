package dev.schemas.parquet.internal.layout;

import java.io.Serializable;

/**
 * The levels at which a node of the schema lives. Each entry of a leaf's column has a repetition and a definition
 * level. It begins a value of the node if the first is at most {@code repetition} and the second at least
 * {@code slot}; that value is null if the definition level is below {@code definition}.
 */
public record Depth(int repetition, int slot, int definition) implements Serializable {
    public static final Depth ROOT = new Depth(0, 0, 0);

    /** Returns the depth of a field of a struct at this depth. */
    Depth member(boolean nullable) {
        return nullable ? new Depth(repetition, slot, definition + 1) : this;
    }

    /** Returns the depth of the required elements of a list at this depth. */
    public Depth elements() {
        return new Depth(repetition + 1, definition + 1, definition + 1);
    }
}
