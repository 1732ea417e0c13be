package dev.schemas.file.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts between locations and the machine's paths. */
public final class LocalPaths {
    static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private static final Pattern FILE_URI = Pattern.compile("(?i)file:(//(localhost)?(?=/))?");
    private static final Pattern NOT_A_PATH = Pattern.compile("-$|[a-zA-Z][a-zA-Z0-9+.-]+:");
    private static final int MOST_LINKS = 40;

    private LocalPaths() {}

    /** Returns a location that means this path and no other. */
    public static String locationOf(Path path) {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            return NioPaths.locationOf(path);
        }
        return !WILDCARD.matcher(path.toString()).find()
                ? textOf(path)
                : path.toUri().toString().replace("*", "%2A").replaceFirst("/$", "");
    }

    /** Spells a path with slashes, and so that it is not taken for a URI or for standard input. */
    static String textOf(Path path) {
        String text = path.toString().replace(File.separatorChar, '/');
        return NOT_A_PATH.matcher(text).lookingAt() ? "./" + text : text;
    }

    static boolean isUri(String location) {
        return FILE_URI.matcher(location).lookingAt();
    }

    static Path pathOf(String location) {
        Matcher uri = FILE_URI.matcher(location);
        String text = location;
        if (uri.lookingAt()) {
            text = decoded(location.substring(uri.end()));
            if (text.startsWith("//")) {
                throw new ValidationException("a file: URI cannot name another machine; a path starts with file:///");
            }
            text = File.separatorChar == '\\' ? text.replaceFirst("^/(?=\\w:)", "") : text;
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new ValidationException(
                    Messages.quote(location) + " is not a path on this machine: " + e.getReason()
                            + "; names that are not ASCII need a UTF-8 locale, such as LC_ALL=C.UTF-8",
                    e);
        }
    }

    static String decoded(String part) {
        try {
            return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new ValidationException(Messages.quote(part) + ": in a URI, a percent sign is written %25", e);
        }
    }

    static URI uriOf(String location) {
        try {
            return new URI(location.replace(" ", "%20"));
        } catch (URISyntaxException e) {
            throw new ValidationException(location + ": this is not a URI: " + e.getReason(), e);
        }
    }

    /** Follows links, so that a write replaces the file that a link points at, even one that is not there yet. */
    static Path resolved(String location) throws IOException {
        Path path = pathOf(location).toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(path); links++) {
            if (links == MOST_LINKS) {
                throw new IOException("the link leads back to itself");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        return path;
    }

    /**
     * Returns the nearest folder that exists, of {@code folder} and those above it.
     *
     * @throws ValidationException if nothing can be written there
     */
    static Path writableAncestor(Path folder, String location) {
        Path found = folder;
        while (!Files.exists(found, LinkOption.NOFOLLOW_LINKS) && found.getParent() != null) {
            found = found.getParent();
        }
        if (!Files.isDirectory(found)) {
            throw new ValidationException(location + ": " + found + " is not a folder; name another place to write");
        }
        if (!Files.isWritable(found)) {
            throw new ValidationException(location + ": permission denied to write in the folder " + found);
        }
        return found;
    }

    static void requireNoWildcard(String location) {
        requireNoWildcard(location, Glob.of(location).pattern());
    }

    /** Refuses a location that was surely meant as a glob. Brackets and braces are common enough in plain names. */
    public static void requireNoWildcard(String location, String pattern) {
        if (pattern.contains("*") || pattern.contains("?")) {
            throw new ValidationException(location + ": a glob can only be read; name one place to write");
        }
    }
}
