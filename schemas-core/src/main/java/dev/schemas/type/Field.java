package dev.schemas.type;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One named, typed member of a row.
 *
 * @param name the name in Java: {@code placedAt}
 * @param column the name in files and tables: {@code placed_at}
 * @param nullable whether the field can hold null; one with a default may still be absent from a source
 * @param owner the qualified name of the record that declares it, or an alias; null if it has neither
 * @param traits what else its declaration says
 */
public record Field(
        String name,
        String column,
        Type type,
        boolean nullable,
        @Nullable String owner,
        List<Trait> traits) implements Serializable {

    public Field {
        traits = List.copyOf(traits);
    }

    /** Returns a field that cannot hold null, with one name for Java and for files. */
    public static Field required(String name, Type type) {
        return new Field(name, name, type, false, null, List.of());
    }

    /** Returns a field that can hold null, with one name for Java and for files. */
    public static Field optional(String name, Type type) {
        return new Field(name, name, type, true, null, List.of());
    }

    public Field withName(String name) {
        return new Field(name, column, type, nullable, owner, traits);
    }

    public Field withColumn(String column) {
        return new Field(name, column, type, nullable, owner, traits);
    }

    public Field withType(Type type) {
        return new Field(name, column, type, nullable, owner, traits);
    }

    public Field withNullable(boolean nullable) {
        return new Field(name, column, type, nullable, owner, traits);
    }

    public Field withOwner(@Nullable String owner) {
        return new Field(name, column, type, nullable, owner, traits);
    }

    /** Returns this field with one more trait. */
    public Field with(Trait trait) {
        List<Trait> more = Stream.concat(traits.stream(), Stream.of(trait)).toList();
        return new Field(name, column, type, nullable, owner, more);
    }

    /** Returns this field without its traits of one kind. */
    public Field without(Class<? extends Trait> kind) {
        List<Trait> rest =
                traits.stream().filter(trait -> !kind.isInstance(trait)).toList();
        return new Field(name, column, type, nullable, owner, rest);
    }

    /** Returns the first trait of a kind. */
    public <T extends Trait> Optional<T> trait(Class<T> kind) {
        for (Trait trait : traits) {
            if (kind.isInstance(trait)) {
                return Optional.of(kind.cast(trait));
            }
        }
        return Optional.empty();
    }

    /** Tells whether the field has a trait of a kind. */
    public boolean has(Class<? extends Trait> kind) {
        return trait(kind).isPresent();
    }

    /** Tells whether a source must supply a value: the field can hold no null and has no default. */
    public boolean isRequired() {
        return !nullable && !hasDefault();
    }

    public boolean hasDefault() {
        return has(Trait.Default.class) || has(Trait.ComputedDefault.class);
    }

    /** Returns the column's earlier names, newest first. */
    public List<String> formerColumns() {
        return trait(Trait.RenamedFrom.class).map(Trait.RenamedFrom::columns).orElse(List.of());
    }

    /** Returns the field of this list's elements or this map's members, which are spelt and rounded as this one says. */
    public Field member(Type type, boolean nullable) {
        List<Trait> inherited = traits.stream()
                .filter(trait -> trait instanceof Trait.Format
                        || trait instanceof Trait.Rounding
                        || trait instanceof Trait.Truncate)
                .toList();
        return new Field(name + "[]", column, type, nullable, owner, inherited);
    }

    /** Names the field for a message: {@code Order.quantity}. */
    public String label() {
        return owner == null ? name : Names.simple(owner) + "." + name;
    }

    @Override
    public String toString() {
        return column + ": " + type + (nullable ? "?" : "");
    }
}
