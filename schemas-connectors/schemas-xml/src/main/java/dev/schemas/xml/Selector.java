package dev.schemas.xml;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Says which elements are rows.
 *
 * @param steps the names of the innermost elements, each with its prefix or without, or {@code *} for any
 * @param fromRoot whether the first step is the root
 */
record Selector(List<String> steps, boolean fromRoot) implements Serializable {
    static final Selector WRITTEN = new Selector(List.of("rows", "row"), true);

    static Selector of(String path) {
        if (!path.matches("/?[^/\\s\\[\\]<>@]+(/[^/\\s\\[\\]<>@]+){0,200}")) {
            throw new ValidationException("element: " + Messages.quote(path)
                    + " names no element; write order, open/order or /shop/open/order");
        }
        return new Selector(List.of(path.replaceFirst("^/", "").split("/", -1)), path.startsWith("/"));
    }

    /** Selects the elements of one name at one depth, the root's being 1, whatever holds them. */
    static Selector atDepth(String name, int depth) {
        return new Selector(
                Stream.concat(Collections.nCopies(depth - 1, "*").stream(), Stream.of(name))
                        .toList(),
                true);
    }

    /** Tests an element, which is the last of those that are open. */
    boolean selects(List<Name> open) {
        int first = open.size() - steps.size();
        if (first < 0 || (fromRoot && first > 0)) {
            return false;
        }
        for (int i = steps.size() - 1; i >= 0; i--) {
            String step = steps.get(i);
            Name name = open.get(first + i);
            if (!step.equals(name.local()) && !step.equals(name.qualified()) && !step.equals("*")) {
                return false;
            }
        }
        return true;
    }

    String last() {
        return steps.get(steps.size() - 1);
    }

    @Override
    public String toString() {
        return (fromRoot ? "/" : "") + String.join("/", steps);
    }
}
