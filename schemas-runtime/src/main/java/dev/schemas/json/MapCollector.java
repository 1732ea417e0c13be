package dev.schemas.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.batch.Faults;
import dev.schemas.bind.Documents;
import dev.schemas.text.JsonForms;
import dev.schemas.type.Field;
import dev.schemas.type.MapType;
import dev.schemas.type.Type;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gathers objects as maps. A map whose keys are nested is an array of objects with a key and a value. */
final class MapCollector extends ListCollector {
    private final Type keyType;
    private final String notObject;
    /** Null if the keys are nested. */
    private final @Nullable ValueCollector keys;

    MapCollector(Field field, MapType type, Reading reading) {
        super(
                reading.collectorOf(
                        type.key().isNested()
                                ? Field.required("entry", JsonForms.entry(field, type))
                                : field.member(type.value(), type.valueNullable())),
                reading);
        this.keyType = type.key();
        this.notObject = ", not an object" + reading.remedy();
        this.keys = keyType.isNested() ? null : new ValueCollector(JsonForms.key(field, type), reading);
    }

    @Override
    void read(TokenStream in, JsonToken token) throws IOException {
        if (keys == null) {
            super.read(in, token);
        } else if (token != JsonToken.START_OBJECT) {
            refuse(in, token, notObject);
        } else {
            for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
                keys.append(key);
                elements.read(in, in.nextToken());
            }
            endList();
        }
    }

    @Override
    void truncate(int kept) {
        super.truncate(kept);
        if (keys != null) {
            keys.truncate(offsets[kept]);
        }
    }

    @Override
    Vector convert(boolean @Nullable [] mask, Faults faults) {
        ListVector lists = super.convert(mask, faults).asLists();
        Vector names = keys == null ? null : keys.build(faults.inElements(lists.offsets(), size));
        MapVector maps = names == null
                ? new MapVector(lists)
                : new MapVector(size, lists.offsets(), names, lists.elements(), mask);
        Documents.checkKeys(keyType, maps, faults);
        return maps;
    }
}
