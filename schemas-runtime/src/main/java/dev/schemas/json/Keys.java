package dev.schemas.json;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the field of each key by the rule of {@link ColumnMatch}, and remembers it. Used on one thread at a time. */
final class Keys {
    static final int NO_FIELD = -1;
    static final int TYPE_KEY = -2;
    private static final int MOST_REMEMBERED = 4096;

    private final RowType type;
    private final Map<String, JsonKey> known = new HashMap<>();
    private final Set<String> matchKeys = new HashSet<>();

    /** One spelling of a key. */
    static final class JsonKey {
        final String name;
        final int field;
        /** Of two keys for one field, that of the lower rank wins. */
        final int rank;
        /** Why the key cannot be given to a field, if so. */
        final @Nullable String problem;

        /** The name as Jackson compares it with the input, without decoding that; null if it has no such form. */
        final @Nullable SerializedString bytes;

        /** The key that last followed this one, and most likely will again. */
        @Nullable
        JsonKey next;

        JsonKey(String name, int field, int rank, @Nullable String problem) {
            this.name = name;
            this.field = field;
            this.rank = rank;
            this.problem = problem;
            this.bytes =
                    name.chars().anyMatch(c -> Character.isSurrogate((char) c)) ? null : new SerializedString(name);
        }
    }

    /** Starts on the fields of a type. With {@code exactOnly}, a key of another spelling has no field. */
    Keys(RowType type, @Nullable String typeKey, boolean exactOnly) {
        this.type = type;
        for (int i = 0; i < type.size(); i++) {
            Field field = type.field(i);
            known.put(field.column(), new JsonKey(field.column(), i, 0, null));
            if (!exactOnly) {
                matchKeys.add(Names.matchKey(field.column()));
                earlierNames(field).forEach(name -> matchKeys.add(Names.matchKey(name)));
            }
        }
        if (typeKey != null) {
            known.put(typeKey, new JsonKey(typeKey, TYPE_KEY, 0, null));
        }
    }

    JsonKey find(String name) {
        JsonKey key = known.get(name);
        if (key == null) {
            key = match(name);
            if (known.size() < 2 * type.size() + MOST_REMEMBERED) {
                known.put(name, key);
            }
        }
        return key;
    }

    /** Tells whether {@link #find} keeps a key; one that it does not must not be kept elsewhere either. */
    boolean remembers(JsonKey key) {
        return known.containsKey(key.name);
    }

    private JsonKey match(String name) {
        if (matchKeys.contains(Names.matchKey(name))) {
            try {
                ColumnMatch match = ColumnMatch.of("has a key that fits two fields", List.of(name), type);
                for (int i = 0; i < type.size(); i++) {
                    if (match.columnOf(i) >= 0) {
                        return new JsonKey(name, i, rank(name, type.field(i)), null);
                    }
                }
            } catch (ValidationException tie) {
                return new JsonKey(name, NO_FIELD, 0, tie.getMessage());
            }
        }
        return new JsonKey(name, NO_FIELD, 0, null);
    }

    private static int rank(String name, Field field) {
        if (Names.matchKey(name).equals(Names.matchKey(field.column()))) {
            return 1;
        }
        List<String> earlier = earlierNames(field);
        return earlier.contains(name)
                ? 2 + earlier.indexOf(name)
                : 2
                        + earlier.size()
                        + earlier.stream().map(Names::matchKey).toList().indexOf(Names.matchKey(name));
    }

    private static List<String> earlierNames(Field field) {
        return field.trait(Trait.RenamedFrom.class)
                .map(Trait.RenamedFrom::columns)
                .orElse(List.of());
    }
}
