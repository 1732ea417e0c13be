package dev.schemas.xml;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the field of each attribute and child element by the rule of {@link ColumnMatch}. Used on one thread. */
final class Members {
    /** The column that is an element's own text, whatever members the element has. */
    static final String OWN_TEXT = "#text";

    private static final Member NONE = new Member(-1, 0, false);
    private static final List<String> TEXT_NAMES = List.of("value", "text", "content");

    private final RowType type;
    private final boolean exactOnly;
    private final Set<String> keys = new HashSet<>();
    private @Nullable Member[] byId = new Member[0];

    /**
     * A name's field, or -1.
     *
     * @param rank of two names for one field, that of the lower rank wins
     * @param singular whether the field is a list and is named as the plural, so that the element is one of many
     */
    record Member(int field, int rank, boolean singular) {}

    Members(RowType type) {
        this(type, false);
    }

    /** With {@code exactOnly}, as for an inferred type, a name of another spelling has no field. */
    Members(RowType type, boolean exactOnly) {
        this.type = type;
        this.exactOnly = exactOnly;
        for (Field field : type.fields()) {
            keys.add(Names.matchKey(field.column()));
            field.trait(Trait.RenamedFrom.class)
                    .ifPresent(earlier -> earlier.columns().forEach(name -> keys.add(Names.matchKey(name))));
        }
    }

    /** Returns the field that takes an element's own text, unless a member fills it, or -1. */
    int textField() {
        if (exactly(OWN_TEXT) >= 0) {
            return exactly(OWN_TEXT);
        }
        return TEXT_NAMES.stream()
                .mapToInt(this::loosely)
                .filter(field -> field >= 0 && !type.field(field).type().isNested())
                .findFirst()
                .orElse(-1);
    }

    /** All names must come from one document. */
    Member of(Name name) {
        if (name.id() < 0) {
            return NONE;
        }
        if (name.id() >= byId.length) {
            byId = Arrays.copyOf(byId, Math.max(name.id() + 1, 2 * byId.length));
        }
        Member member = byId[name.id()];
        if (member == null) {
            member = match(name);
            byId[name.id()] = member;
        }
        return member;
    }

    private Member match(Name name) {
        List<String> spellings = List.of(name.exact(), name.qualified(), name.local());
        int rank = (name.prefix().isEmpty() ? 0 : 2) + (name.isAttribute() ? 1 : 0);
        for (int i = 0; i < spellings.size(); i++) {
            int field = exactly(spellings.get(i));
            if (field >= 0) {
                return new Member(field, i == 0 ? 0 : rank, false);
            }
        }
        for (int i = 0; i < spellings.size() && !exactOnly; i++) {
            int field = loosely(spellings.get(i));
            if (field >= 0) {
                boolean earlier = !Names.matchKey(spellings.get(i))
                        .equals(Names.matchKey(type.field(field).column()));
                return new Member(field, rank + (earlier ? 8 : 4), false);
            }
        }
        String local = name.local();
        for (String plural : List.of(local + "s", local + "es", local.replaceFirst("y$", "ies"), local + "list")) {
            int field = exactOnly || name.isAttribute() ? -1 : loosely(plural);
            if (field >= 0 && type.field(field).type() instanceof ListType) {
                return new Member(field, rank + 12, true);
            }
        }
        return NONE;
    }

    private int exactly(String name) {
        return keys.contains(Names.matchKey(name)) ? type.columns().indexOf(name) : -1;
    }

    private int loosely(String name) {
        if (!keys.contains(Names.matchKey(name))) {
            return -1;
        }
        ColumnMatch match = ColumnMatch.of("an element or attribute fits two fields", List.of(name), type);
        return IntStream.range(0, type.size())
                .filter(field -> match.columnOf(field) >= 0)
                .findFirst()
                .orElse(-1);
    }
}
