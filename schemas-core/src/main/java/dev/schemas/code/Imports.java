package dev.schemas.code;

import dev.schemas.type.Names;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The classes that a source file names. */
final class Imports {
    private final Set<String> imported = new TreeSet<>();
    private final String top;

    Imports(String top) {
        this.top = top;
    }

    /** Returns how the source spells a class: in full if a type of the file's own might hide it. */
    String name(String qualified) {
        String simple = Names.simple(qualified);
        // Every type that the file declares starts with the name of the first.
        if (simple.startsWith(top)) {
            return qualified;
        }
        if (!qualified.startsWith("java.lang.")) {
            imported.add(qualified);
        }
        return simple;
    }

    /** Spells one of our annotations; {@code arguments} may be empty. */
    String annotation(String name, String arguments) {
        return "@" + name("dev.schemas.annotation." + name) + (arguments.isEmpty() ? "" : "(" + arguments + ")");
    }

    List<String> all() {
        return List.copyOf(imported);
    }
}
