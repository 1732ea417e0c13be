package dev.schemas.type;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields of a row, or of a struct inside one. */
public record RowType(List<Field> fields) implements Type {
    public RowType {
        fields = List.copyOf(fields);
    }

    public static RowType of(Field... fields) {
        return new RowType(List.of(fields));
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    /** Returns the first field that has a Java name, or null. */
    public @Nullable Field named(String name) {
        for (Field field : fields) {
            if (field.name().equals(name)) {
                return field;
            }
        }
        return null;
    }

    /** Returns the names that the fields have in files and tables. */
    public List<String> columns() {
        return fields.stream().map(Field::column).toList();
    }

    /** Returns the fields that have a kind of trait, such as those of the key. */
    public List<Field> having(Class<? extends Trait> kind) {
        return fields.stream().filter(field -> field.has(kind)).toList();
    }

    /** Tells whether the fields are the cases of a union, of which each value has exactly one. */
    public boolean isUnion() {
        return !fields.isEmpty() && fields.get(0).has(Trait.Case.class);
    }

    /** Returns this type with each field changed. */
    public RowType map(UnaryOperator<Field> change) {
        return new RowType(fields.stream().map(change).toList());
    }

    /** Returns this type with every field belonging to {@code owner}. */
    public RowType ownedBy(@Nullable String owner) {
        return map(field -> field.withOwner(owner));
    }

    @Override
    public Layout layout() {
        return Layout.STRUCT;
    }

    @Override
    public String toString() {
        return fields.stream().map(Field::toString).collect(Collectors.joining(", ", "{", "}"));
    }
}
