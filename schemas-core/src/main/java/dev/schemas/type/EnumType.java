package dev.schemas.type;

import java.util.List;

/**
 * One of a fixed list of symbols. Held as the symbol's text.
 *
 * @param name the enum's simple name, for messages
 * @param symbols in the order of declaration, which is also their sort order
 */
public record EnumType(String name, List<String> symbols) implements Type {
    public EnumType {
        symbols = List.copyOf(symbols);
    }

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public String toString() {
        return name;
    }
}
