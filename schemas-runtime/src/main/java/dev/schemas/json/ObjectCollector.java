package dev.schemas.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.batch.Faults;
import dev.schemas.bind.Documents;
import dev.schemas.error.Messages;
import dev.schemas.json.Keys.JsonKey;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers objects as structs. */
final class ObjectCollector extends Collector {
    private final RowType type;
    private final Reading reading;
    private final String notObject;
    private final Keys keys;
    private final Collector[] children;
    /** For each field, the key that gave its value in the current object. */
    private final JsonKey[] givers;
    /** Where a field that can hold null also has a default, the rows that lack its key. Binding sees only nulls. */
    private final @Nullable BitSet[] absent;

    private final JsonKey start = new JsonKey("", Keys.NO_FIELD, 0, null);

    /** Starts on a struct, or on a union's case, whose objects also hold {@code typeKey}. */
    ObjectCollector(RowType type, @Nullable String typeKey, Reading reading) {
        this.type = type;
        this.reading = reading;
        this.notObject = ", not an object" + reading.remedy();
        this.keys = new Keys(type, typeKey, reading.isSampled());
        this.children = new Collector[type.size()];
        this.givers = new JsonKey[type.size()];
        this.absent = new BitSet[type.size()];
        for (int i = 0; i < children.length; i++) {
            Field field = type.field(i);
            children[i] = reading.collectorOf(field);
            absent[i] = field.nullable() && field.hasDefault() ? new BitSet() : null;
        }
    }

    @Override
    void read(TokenStream in, JsonToken token) throws IOException {
        if (token != JsonToken.START_OBJECT) {
            refuse(in, token, notObject);
            return;
        }
        int filled = 0;
        int typeKeys = 0;
        for (JsonKey key = nextKey(in, start); key != null; key = nextKey(in, key)) {
            JsonToken value = in.nextToken();
            int field = key.field;
            if (field < 0) {
                typeKeys += field == Keys.TYPE_KEY ? 1 : 0;
                passOver(in, key, value, typeKeys);
            } else if (children[field].size == size) {
                givers[field] = key;
                children[field].read(in, value);
                filled++;
            } else {
                readRival(in, key, value);
            }
        }
        if (filled < children.length) {
            fillAbsent();
        }
        size++;
    }

    @Override
    void appendPlaceholder() {
        for (Collector child : children) {
            child.appendNull();
        }
        size++;
    }

    @Override
    void truncate(int kept) {
        for (int i = 0; i < children.length; i++) {
            children[i].truncate(kept);
            BitSet rows = absent[i];
            if (rows != null) {
                rows.clear(kept, size + 1);
            }
        }
        super.truncate(kept);
    }

    @Override
    Vector convert(boolean @Nullable [] mask, Faults faults) {
        List<Vector> vectors = new ArrayList<>(children.length);
        for (int i = 0; i < children.length; i++) {
            Faults inField = faults.in(type.field(i));
            Vector values = children[i].build(inField);
            BitSet rows = absent[i];
            vectors.add(
                    rows == null || rows.isEmpty()
                            ? values
                            : Documents.withDefaults(type.field(i), values, rows, inField));
        }
        return new StructVector(size, vectors, mask);
    }

    private @Nullable JsonKey nextKey(TokenStream in, JsonKey previous) throws IOException {
        JsonKey expected = previous.next;
        if (expected == null || expected.bytes == null) {
            in.nextToken();
        } else if (in.nextFieldName(expected.bytes)) {
            return expected;
        }
        if (in.currentToken() != JsonToken.FIELD_NAME) {
            return null;
        }
        JsonKey key = keys.find(in.currentName());
        previous.next = key.field >= 0 || keys.remembers(key) ? key : null;
        return key;
    }

    private void passOver(TokenStream in, JsonKey key, JsonToken value, int typeKeys) throws IOException {
        if (key.problem != null) {
            note(null, key.problem);
        } else if (key.field == Keys.TYPE_KEY && typeKeys > 1) {
            note(null, twice(key, key));
        } else if (key.field == Keys.NO_FIELD && reading.isSampled() && value != JsonToken.VALUE_NULL) {
            note(key.name, "is a key that no row before had" + reading.remedy());
        }
        in.skipChildren();
    }

    private void readRival(TokenStream in, JsonKey key, JsonToken value) throws IOException {
        JsonKey first = givers[key.field];
        if (key.rank < first.rank) {
            givers[key.field] = key;
            children[key.field].truncate(size);
            children[key.field].read(in, value);
            return;
        }
        if (key.rank == first.rank) {
            note(null, twice(first, key));
        }
        in.skipChildren();
    }

    private String twice(JsonKey first, JsonKey second) {
        return first.name.equals(second.name)
                ? "has the key " + Messages.quote(first.name) + " twice; remove one"
                : "has the keys " + Messages.quote(first.name) + " and " + Messages.quote(second.name)
                        + ", which both match " + type.field(first.field).label()
                        + "; give its exact name with @Column";
    }

    private void fillAbsent() {
        for (int i = 0; i < children.length; i++) {
            if (children[i].size == size) {
                children[i].appendNull();
                BitSet rows = absent[i];
                if (rows != null) {
                    rows.set(size);
                }
            }
        }
    }
}
