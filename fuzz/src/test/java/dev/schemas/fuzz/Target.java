package dev.schemas.fuzz;

import java.io.IOException;
import java.util.List;

/** One parser under test. An implementation is made with a folder in which it may keep files. */
public interface Target {
    /** Returns sound inputs, each of which {@link #parse} takes without an error. */
    List<byte[]> seeds() throws IOException;

    /** Returns pieces of the grammar, which Jazzer inserts whole. It refuses an empty list. */
    default List<String> words() {
        return List.of("\n");
    }

    /** Parses an input and uses the result. {@link Verdict} says what it may throw. */
    void parse(byte[] input) throws IOException;
}
