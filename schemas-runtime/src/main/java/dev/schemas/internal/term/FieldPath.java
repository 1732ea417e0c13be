package dev.schemas.internal.term;

import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a value lies in a row: the index of a column, then of struct members, with {@link #ELEMENT} for each list that
 * is entered.
 */
public record FieldPath(List<Integer> steps) {
    public static final int ELEMENT = -1;

    /** The row itself. */
    public static final FieldPath ROOT = new FieldPath(List.of());

    public FieldPath {
        steps = List.copyOf(steps);
    }

    public FieldPath then(int step) {
        return new FieldPath(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    public FieldPath parent() {
        return prefix(length() - 1);
    }

    public FieldPath prefix(int length) {
        return new FieldPath(steps.subList(0, length));
    }

    public int length() {
        return steps.size();
    }

    public int last() {
        return steps.get(length() - 1);
    }

    /** Tells whether this is one of {@code others} or lies inside one. */
    public boolean isWithin(Set<FieldPath> others) {
        return IntStream.rangeClosed(0, length()).mapToObj(this::prefix).anyMatch(others::contains);
    }

    /** Describes the value here. An element takes the names of its list. */
    public Field fieldIn(RowType row) {
        Field field = Field.required("", row);
        for (int step : steps) {
            if (field.type() instanceof ListType list) {
                field = new Field(
                        field.name(), field.column(), list.element(), list.elementNullable(), field.owner(), List.of());
            } else {
                field = ((RowType) field.type()).field(step);
            }
        }
        return field;
    }

    /** Returns the path to the innermost elements, if this is a list, and else this path. */
    public FieldPath throughLists(RowType row) {
        return fieldIn(row).type() instanceof ListType ? then(ELEMENT).throughLists(row) : this;
    }

    /** Spells the path with dots. */
    public String nameIn(RowType row) {
        return IntStream.rangeClosed(1, length())
                .filter(length -> steps.get(length - 1) != ELEMENT)
                .mapToObj(length -> prefix(length).fieldIn(row).column())
                .collect(Collectors.joining("."));
    }
}
