package dev.schemas.hive;

import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.Locations;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the locations that Hive knows into ours, and back. Hive's are not URIs: nothing in them is escaped. */
final class Places {
    private static final Pattern LOCAL = Pattern.compile("(?s)file:(?://(?=/))?(/(?!/).*)");

    private Places() {}

    static String forHive(String location) {
        String whole = location.matches("(?s)[a-zA-Z][\\w+.-]+:/.*")
                ? location
                : "file:" + Path.of(location).toAbsolutePath().normalize();
        return whole.replaceFirst("(?<=[^/:])/+\\z", "");
    }

    /** Returns the location by which a storage finds one of Hive's folders. */
    static String reach(String location) throws OutOfReach {
        Matcher local = LOCAL.matcher(location);
        if (local.matches()) {
            return Locations.of(Path.of(local.group(1)));
        }
        try {
            new DataFile(location).storage();
            return location;
        } catch (ValidationException noStorage) {
            throw new OutOfReach("no storage on the class path reaches its " + location.split(":", 2)[0] + ": folder");
        }
    }

    /** Hive makes a table's folder, so one that is missing here is on another machine. */
    static void requireSeen(String location) throws OutOfReach {
        Matcher local = LOCAL.matcher(location);
        if (local.matches()
                && !(Files.isDirectory(Path.of(local.group(1))) && Files.isReadable(Path.of(local.group(1))))) {
            throw new OutOfReach("this process cannot see its folder " + local.group(1));
        }
    }

    /** Tells whether a folder of this machine is empty, as a mount point is while nothing is mounted. */
    static boolean isEmptyHere(String location) {
        Matcher local = LOCAL.matcher(location);
        String[] names = local.matches() ? new File(local.group(1)).list() : null;
        return names != null && names.length == 0;
    }
}
