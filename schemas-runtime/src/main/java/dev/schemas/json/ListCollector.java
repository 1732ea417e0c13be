package dev.schemas.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.batch.Faults;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers arrays. */
class ListCollector extends Collector {
    final Collector elements;
    private final String notArray;
    int[] offsets = new int[17];

    ListCollector(Collector elements, Reading reading) {
        this.elements = elements;
        this.notArray = ", not an array" + reading.remedy();
    }

    @Override
    void read(TokenStream in, JsonToken token) throws IOException {
        if (token != JsonToken.START_ARRAY) {
            refuse(in, token, notArray);
            return;
        }
        for (JsonToken next = in.nextToken(); next != JsonToken.END_ARRAY; next = in.nextToken()) {
            elements.read(in, next);
        }
        endList();
    }

    @Override
    final void appendPlaceholder() {
        endList();
    }

    @Override
    void truncate(int kept) {
        super.truncate(kept);
        elements.truncate(offsets[kept]);
    }

    @Override
    Vector convert(boolean @Nullable [] mask, Faults faults) {
        int[] copy = Arrays.copyOf(offsets, size + 1);
        return new ListVector(size, copy, elements.build(faults.inElements(copy, size)), mask);
    }

    final void endList() {
        if (size + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * offsets.length);
        }
        offsets[++size] = elements.size;
    }
}
