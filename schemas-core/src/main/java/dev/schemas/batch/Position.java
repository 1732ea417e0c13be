package dev.schemas.batch;

import java.io.Serializable;

/** A batch's place in its input: sorting batches by position restores the order of their rows. */
public record Position(int split, long sequence) implements Comparable<Position>, Serializable {
    public static final Position FIRST = new Position(0, 0);

    @Override
    public int compareTo(Position other) {
        return split != other.split ? Integer.compare(split, other.split) : Long.compare(sequence, other.sequence);
    }
}
