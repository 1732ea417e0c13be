package dev.schemas.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.batch.Faults;
import dev.schemas.error.Messages;
import dev.schemas.text.JsonForms;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers objects in which one key, wherever it stands, names the case of a union, and the others are its fields. */
final class UnionCollector extends Collector {
    private final RowType type;
    private final String typeKey;
    private final Keys names;
    private final List<ObjectCollector> cases;

    UnionCollector(RowType type, Reading reading) {
        String key = JsonForms.typeKey(type, reading.settings().typeKey);
        this.type = type;
        this.typeKey = key;
        this.names = new Keys(type, null, false);
        this.cases = type.fields().stream()
                .map(field -> new ObjectCollector(fieldsOf(field), key, reading))
                .toList();
    }

    @Override
    void read(TokenStream in, JsonToken token) throws IOException {
        if (token != JsonToken.START_OBJECT) {
            refuse(in, token, ", not an object");
            return;
        }
        String name = caseName(in, typeKey);
        int chosen = name == null ? Keys.NO_FIELD : names.find(name).field;
        if (chosen < 0) {
            String choices = "one of the cases " + Messages.list(type.columns());
            note(
                    name,
                    name != null
                            ? "is not " + choices
                            : "has no key " + Messages.quote(typeKey) + " with " + choices
                                    + "; name another key with typeKey");
            in.skipChildren();
            appendNull();
            return;
        }
        for (int i = 0; i < cases.size(); i++) {
            if (i == chosen) {
                cases.get(i).read(in, token);
            } else {
                cases.get(i).appendNull();
            }
        }
        size++;
    }

    @Override
    void appendPlaceholder() {
        cases.forEach(Collector::appendNull);
        size++;
    }

    @Override
    void truncate(int kept) {
        super.truncate(kept);
        cases.forEach(collector -> collector.truncate(kept));
    }

    @Override
    Vector convert(boolean @Nullable [] mask, Faults faults) {
        List<Vector> vectors = new ArrayList<>();
        for (int i = 0; i < cases.size(); i++) {
            vectors.add(cases.get(i).build(faults.in(type.field(i))));
        }
        return new StructVector(size, vectors, mask);
    }

    private static RowType fieldsOf(Field choice) {
        RowType fields = (RowType) choice.type();
        return JsonForms.isEmptyCase(choice)
                ? fields.map(flag -> flag.withNullable(true).with(new Trait.Default("true")))
                : fields;
    }

    /** Looks ahead, in the object that has just started, for the value of a key. */
    static @Nullable String caseName(TokenStream in, String typeKey) throws IOException {
        try (TokenStream ahead = in.again()) {
            ahead.nextToken();
            for (String key = ahead.nextFieldName(); key != null; key = ahead.nextFieldName()) {
                JsonToken value = ahead.nextToken();
                if (key.equals(typeKey)) {
                    return value.isStructStart() || value == JsonToken.VALUE_NULL ? null : ahead.getText();
                }
                ahead.skipChildren();
            }
            return null;
        }
    }
}
