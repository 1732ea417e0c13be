package dev.schemas.type;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a field's declaration says beyond its name and type. */
public sealed interface Trait extends Serializable {
    /** The field is part of the primary key. */
    record Key() implements Trait {}

    /** Datasets and Hive tables are partitioned by the field. */
    record Partition() implements Trait {}

    /**
     * The value, as text, that fills an absent column, and a null where the field cannot hold one. {@code []} is the
     * empty list and <code>{}</code> the empty map.
     */
    record Default(String literal) implements Trait {}

    /**
     * A default that a static method gives, once for each row. Two are equal if they name the same method.
     *
     * @param values calls the method; null where only the schema document is at hand
     */
    record ComputedDefault(String method, @Nullable ValueSupplier values) implements Trait {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof ComputedDefault computed && method.equals(computed.method);
        }

        @Override
        public int hashCode() {
            return method.hashCode();
        }
    }

    /** Gives values in the form that {@code dev.schemas.vector.Values} takes. */
    @FunctionalInterface
    interface ValueSupplier extends Serializable {
        @Nullable
        Object get();
    }

    /** The pattern in which text formats spell the field's values. */
    record Format(String pattern) implements Trait {}

    /** Digits of a second beyond the field's precision are cut off; without this trait they are an error. */
    record Truncate() implements Trait {}

    /** Decimal places beyond the field's scale are rounded; without this trait they are an error. */
    record Rounding(RoundingMode mode) implements Trait {}

    /** What the field means, for people. */
    record Comment(String text) implements Trait {}

    /** The field's values never appear in errors or previews. */
    record Sensitive() implements Trait {}

    /** Earlier column names, newest first, under which stored data may still hold the field. */
    record RenamedFrom(List<String> columns) implements Trait {
        public RenamedFrom {
            columns = List.copyOf(columns);
        }
    }

    /** The field is one case of a union: a nullable struct among others, of which each value has exactly one. */
    record Case() implements Trait {}

    /** The type was inferred from the first {@code rows} rows, so a reader refuses later values that it would change. */
    record Sampled(int rows) implements Trait {}

    /** A rule for the values that are not null. */
    sealed interface Constraint extends Trait {}

    /** No number is below this one. */
    record Min(BigDecimal value) implements Constraint {}

    /** No number is above this one. */
    record Max(BigDecimal value) implements Constraint {}

    /** Bounds the code points of text, the bytes of a binary value, or the elements of a list or map. */
    record Length(int min, int max) implements Constraint {}

    /** The whole text matches a {@code java.util.regex} pattern. */
    record Matches(String regex) implements Constraint {}

    /** The text, binary value, list or map is not empty. */
    record NotEmpty() implements Constraint {}

    /** No two rows have the same value. */
    record Unique() implements Constraint {}
}
