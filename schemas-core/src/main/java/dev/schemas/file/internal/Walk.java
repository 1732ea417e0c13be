package dev.schemas.file.internal;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Matches a glob in a tree of files. The pattern is matched name by name, so no folder is entered that cannot hold a
 * match.
 *
 * @param <N> a file or a folder
 */
abstract class Walk<N> {
    private static final Pattern CHOICE = Pattern.compile("\\{([^{}]*)}");

    abstract boolean isFolder(N node);

    /** Returns the path of what is not a folder, if it is there. */
    abstract Optional<String> file(N node) throws IOException;

    abstract String name(N node);

    abstract Optional<N> child(N folder, String name) throws IOException;

    /** Returns what matches a pattern for one name, hidden or not. */
    abstract List<N> children(N folder, String pattern) throws IOException;

    /** Refuses a child that would keep a walk of all depths from ending. */
    void requireNoLoop(N folder, N child) throws IOException {}

    /** Returns the files that match, and those in the folders that match, sorted. */
    final List<String> files(N base, String pattern) throws IOException {
        Set<String> found = new TreeSet<>();
        try {
            for (String choice : choices(pattern)) {
                List<String> names = Arrays.stream(choice.replaceAll("(^|/)\\*\\*(?=[^/])", "$1**/*")
                                .split("/", -1))
                        .filter(name -> !name.isEmpty())
                        .toList();
                match(base, names, found);
            }
        } catch (PatternSyntaxException e) {
            throw new ValidationException(
                    "no file has the name " + Messages.quote(pattern) + ", and it is not a glob: " + e.getDescription(),
                    e);
        }
        return List.copyOf(found);
    }

    private static List<String> choices(String pattern) {
        Matcher choice = CHOICE.matcher(pattern);
        if (!choice.find()) {
            return List.of(pattern);
        }
        return Arrays.stream(choice.group(1).split(",", -1))
                .flatMap(one ->
                        choices(pattern.substring(0, choice.start()) + one + pattern.substring(choice.end())).stream())
                .toList();
    }

    private void match(N node, List<String> names, Set<String> found) throws IOException {
        if (!isFolder(node)) {
            if (names.isEmpty()) {
                file(node).ifPresent(found::add);
            }
            return;
        }
        String name = names.isEmpty() ? "**" : names.get(0);
        List<String> rest = names.isEmpty() ? names : names.subList(1, names.size());
        if (name.equals("**")) {
            if (!names.isEmpty()) {
                match(node, rest, found);
            }
            for (N child : shown(node, "*")) {
                requireNoLoop(node, child);
                match(child, names, found);
            }
        } else {
            boolean wild = LocalPaths.WILDCARD.matcher(name).find();
            for (N child : wild ? shown(node, name) : child(node, name).stream().toList()) {
                match(child, rest, found);
            }
        }
    }

    private List<N> shown(N folder, String pattern) throws IOException {
        return children(folder, pattern).stream()
                .filter(child -> isHidden(pattern) || !isHidden(name(child)))
                .toList();
    }

    /** As in Spark, a partition whose key starts with an underscore is not hidden. */
    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }
}
