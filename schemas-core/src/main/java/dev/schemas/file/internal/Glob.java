package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.Messages;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A location on this machine, as the folder that it spells out and a pattern below that. The pattern is matched name by
 * name, so no folder is entered that cannot hold a match. A name that exists as it is written is never a pattern.
 */
record Glob(Path base, String pattern) {
    private static final Pattern CHOICE = Pattern.compile("\\{([^{}]*)}");

    /** Parses a location. The pattern is empty if it has no wildcard. */
    static Glob of(String location) {
        Matcher wildcard = LocalPaths.WILDCARD.matcher(location);
        while (wildcard.find()) {
            int end = location.indexOf('/', wildcard.start());
            if (!exists(end < 0 ? location : location.substring(0, end))) {
                int cut = location.lastIndexOf('/', wildcard.start()) + 1;
                String pattern = location.substring(cut);
                return new Glob(
                        LocalPaths.pathOf(location.substring(0, cut)),
                        LocalPaths.isUri(location) ? LocalPaths.decoded(pattern) : pattern);
            }
        }
        return new Glob(LocalPaths.pathOf(location), "");
    }

    private static boolean exists(String location) {
        return LocalPaths.isUri(location)
                ? Files.exists(LocalPaths.pathOf(location))
                : new java.io.File(location).exists();
    }

    /** Returns the files that match, and those in the folders that match, sorted. */
    List<String> files() throws IOException {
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

    private static void match(Path path, List<String> names, Set<String> found) throws IOException {
        if (!Files.isDirectory(path)) {
            // A broken link is listed, so that reading it fails rather than its rows go missing.
            if (names.isEmpty() && isPresent(path)) {
                found.add(LocalPaths.textOf(path));
            }
            return;
        }
        String name = names.isEmpty() ? "**" : names.get(0);
        List<String> rest = names.isEmpty() ? names : names.subList(1, names.size());
        if (name.equals("**")) {
            if (!names.isEmpty()) {
                match(path, rest, found);
            }
            for (Path child : children(path, "*")) {
                requireNoLoop(path, child);
                match(child, names, found);
            }
        } else if (LocalPaths.WILDCARD.matcher(name).find()) {
            for (Path child : children(path, name)) {
                match(child, rest, found);
            }
        } else {
            match(path.resolve(name), rest, found);
        }
    }

    /** Unlike {@link Files#exists}, does not take a file that may not be looked at for one that is absent. */
    private static boolean isPresent(Path path) throws IOException {
        try {
            Files.readAttributes(path, java.nio.file.attribute.BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return true;
        } catch (NoSuchFileException absent) {
            return false;
        }
    }

    private static List<Path> children(Path folder, String pattern) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, pattern)) {
            for (Path entry : entries) {
                if (isHidden(pattern) || !isHidden(entry.getFileName().toString())) {
                    children.add(entry);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw requireNonNull(e.getCause());
        } catch (NoSuchFileException removedMeanwhile) {
            return List.of();
        } catch (AccessDeniedException e) {
            throw StorageException.at(folder.toString(), e);
        }
        return children;
    }

    /** As in Spark, a partition whose key starts with an underscore is not hidden. */
    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    private static void requireNoLoop(Path folder, Path child) throws IOException {
        if (Files.isSymbolicLink(child) && Files.isDirectory(child)) {
            for (Path above = folder.toAbsolutePath(); above != null; above = above.getParent()) {
                if (Files.isSameFile(above, child)) {
                    throw new ValidationException(child + ": this link leads to a folder that holds it; remove it, or"
                            + " name the files with a glob");
                }
            }
        }
    }
}
