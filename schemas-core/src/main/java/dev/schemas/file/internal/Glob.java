package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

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
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;

/**
 * A location on this machine, as the folder that it spells out and a pattern below that. A name that exists as it is
 * written is never a pattern.
 */
record Glob(Path base, String pattern) {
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
        return new Tree().files(base, pattern);
    }

    private static final class Tree extends Walk<Path> {
        @Override
        boolean isFolder(Path path) {
            return Files.isDirectory(path);
        }

        /** A broken link is listed, so that reading it fails rather than its rows go missing. */
        @Override
        Optional<String> file(Path path) throws IOException {
            return isPresent(path) ? Optional.of(LocalPaths.textOf(path)) : Optional.empty();
        }

        @Override
        String name(Path path) {
            return path.getFileName().toString();
        }

        @Override
        Optional<Path> child(Path folder, String name) {
            return Optional.of(folder.resolve(name));
        }

        /** Unlike {@link Files#exists}, does not take a file that may not be looked at for one that is absent. */
        private static boolean isPresent(Path path) throws IOException {
            try {
                Files.readAttributes(
                        path, java.nio.file.attribute.BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                return true;
            } catch (NoSuchFileException absent) {
                return false;
            }
        }

        @Override
        List<Path> children(Path folder, String pattern) throws IOException {
            List<Path> children = new ArrayList<>();
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, pattern)) {
                entries.forEach(children::add);
            } catch (DirectoryIteratorException e) {
                throw requireNonNull(e.getCause());
            } catch (NoSuchFileException removedMeanwhile) {
                return List.of();
            } catch (AccessDeniedException e) {
                throw StorageException.at(folder.toString(), e);
            }
            return children;
        }

        @Override
        void requireNoLoop(Path folder, Path child) throws IOException {
            if (Files.isSymbolicLink(child) && Files.isDirectory(child)) {
                for (Path above = folder.toAbsolutePath(); above != null; above = above.getParent()) {
                    if (Files.isSameFile(above, child)) {
                        throw new ValidationException(
                                child + ": this link leads to a folder that holds it; remove it, or"
                                        + " name the files with a glob");
                    }
                }
            }
        }
    }
}
