package dev.schemas.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.batch.Faults;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the values of one field from tokens, and then makes a vector of them, in which anything may be null. Used on
 * one thread at a time, for one batch after another.
 */
abstract class Collector {
    int size;
    private boolean[] nulls = new boolean[16];
    private boolean hasNulls;
    private final List<Note> notes = new ArrayList<>();

    /** A fault, which waits until the path and the row of its value are known. */
    private record Note(int index, @Nullable String value, String rule) {}

    /** Appends the value that starts with {@code token}, and leaves the parser at its last token. */
    abstract void read(TokenStream in, JsonToken token) throws IOException;

    /** Appends what stands in the place of a null, and counts it. */
    abstract void appendPlaceholder();

    abstract Vector convert(boolean @Nullable [] mask, Faults faults);

    final void appendNull() {
        if (size >= nulls.length) {
            nulls = Arrays.copyOf(nulls, 2 * size);
        }
        nulls[size] = true;
        hasNulls = true;
        appendPlaceholder();
    }

    /** Takes back all values from {@code kept} on, and any part of the next. */
    void truncate(int kept) {
        Arrays.fill(nulls, Math.min(kept, nulls.length), Math.min(size, nulls.length), false);
        while (!notes.isEmpty() && notes.get(notes.size() - 1).index() >= kept) {
            notes.remove(notes.size() - 1);
        }
        hasNulls &= kept > 0;
        size = kept;
    }

    final Vector build(Faults faults) {
        notes.forEach(note -> faults.report(note.index(), note.value(), note.rule()));
        return convert(hasNulls ? Arrays.copyOf(nulls, size) : null, faults);
    }

    /** Notes a fault of the value that is being read. */
    final void note(@Nullable String value, String rule) {
        if (notes.isEmpty() || notes.get(notes.size() - 1).index() < size) {
            notes.add(new Note(size, value, rule));
        }
    }

    /** Appends null for a value that is null, or else of the wrong kind; {@code rest} follows its kind in the rule. */
    final void refuse(TokenStream in, JsonToken token, String rest) throws IOException {
        if (token != JsonToken.VALUE_NULL) {
            note(token.isScalarValue() ? in.getText() : null, "is " + Tokens.kindOf(token) + rest);
            in.skipChildren();
        }
        appendNull();
    }
}
