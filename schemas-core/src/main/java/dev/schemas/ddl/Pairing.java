package dev.schemas.ddl;

import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which field of an earlier row type became which field of a later one. */
record Pairing(List<Pair> kept, List<Field> added, List<Field> removed) {
    record Pair(Field before, Field after) {
        boolean isRenamed() {
            return !before.column().equals(after.column());
        }
    }

    static Pairing of(RowType before, RowType after) {
        Map<String, Field> left = new LinkedHashMap<>();
        before.fields().forEach(field -> left.put(field.column(), field));
        Map<String, Field> earlier = Map.copyOf(left);
        Map<String, Field> sources = new HashMap<>();
        for (Field field : after.fields()) {
            // A rename that the earlier version declares too has been done, and its old name may be in use again.
            Field namesake = earlier.get(field.column());
            field.formerColumns().stream()
                    .filter(name ->
                            namesake == null || !namesake.formerColumns().contains(name))
                    .filter(left::containsKey)
                    .findFirst()
                    .ifPresent(name -> sources.put(field.column(), left.remove(name)));
        }
        for (Field field : after.fields()) {
            sources.computeIfAbsent(field.column(), left::remove);
        }
        for (Field field : after.fields()) {
            sources.computeIfAbsent(field.column(), column -> takeSimilar(left, column));
        }
        List<Pair> kept = new ArrayList<>();
        List<Field> added = new ArrayList<>();
        for (Field field : after.fields()) {
            Field source = sources.get(field.column());
            if (source == null) {
                added.add(field);
            } else {
                kept.add(new Pair(source, field));
            }
        }
        return new Pairing(kept, added, List.copyOf(left.values()));
    }

    /** Readers take {@code placedAt} for {@code placed_at}, so it is the same field. */
    private static @Nullable Field takeSimilar(Map<String, Field> left, String column) {
        String key = Names.matchKey(column);
        List<String> similar = left.keySet().stream()
                .filter(name -> Names.matchKey(name).equals(key))
                .toList();
        return similar.size() == 1 ? left.remove(similar.get(0)) : null;
    }

    /** Returns the later names of the earlier fields that have a trait, in order; a removed field has none. */
    List<Optional<String>> laterNames(List<Field> earlier) {
        return earlier.stream()
                .map(field -> kept.stream()
                        .filter(pair -> pair.before.equals(field))
                        .map(pair -> pair.after.column())
                        .findFirst())
                .toList();
    }

    /** Tells whether the same fields, in the same order, have a trait in both versions. */
    boolean keeps(Class<? extends Trait> kind, RowType before, RowType after) {
        return laterNames(before.having(kind))
                .equals(after.having(kind).stream()
                        .map(field -> Optional.of(field.column()))
                        .toList());
    }
}
