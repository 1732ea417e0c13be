package dev.schemas.type;

/** A list of values of one type. */
public record ListType(Type element, boolean elementNullable) implements Type {
    @Override
    public Layout layout() {
        return Layout.LIST;
    }

    @Override
    public String toString() {
        return "List<" + element + (elementNullable ? "?>" : ">");
    }
}
