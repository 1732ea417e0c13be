package dev.schemas.type;

/** Entries in a fixed order, with keys that are distinct and never null. */
public record MapType(Type key, Type value, boolean valueNullable) implements Type {
    @Override
    public Layout layout() {
        return Layout.MAP;
    }

    @Override
    public String toString() {
        return "Map<" + key + ", " + value + (valueNullable ? "?>" : ">");
    }
}
