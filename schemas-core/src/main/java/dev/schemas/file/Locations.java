package dev.schemas.file;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.LocalPaths;
import dev.schemas.file.internal.StreamStorage;
import dev.schemas.file.internal.Urls;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Makes locations for what is not plainly a path. A location is text, and is taken wherever a file is named:
 *
 * <ul>
 *   <li>a file, a folder or a glob, as a path or a {@code file:} URI;
 *   <li>{@code classpath:data/orders.csv}, or a {@code jar:} URI;
 *   <li>{@code -}, for standard input or output;
 *   <li>an {@code http:} or {@code https:} URL;
 *   <li>a URI of any other {@link Storage} on the class path.
 * </ul>
 */
public final class Locations {
    /** Standard input or output. It has no extension, so its format must be named, as in {@code Csv.file("-")}. */
    public static final String STANDARD = StreamStorage.DASH;

    private Locations() {}

    /** Names exactly this file or folder: no character of it is a wildcard. */
    public static String of(Path path) {
        return LocalPaths.locationOf(path);
    }

    /** Names exactly this file or folder. */
    public static String of(URI uri) {
        String text = uri.toString();
        if (uri.getPath() != null && Plugins.find(text).orElse(null) instanceof WritableRemoteStorage) {
            return uri.getScheme() + "://" + Objects.requireNonNullElse(uri.getRawAuthority(), "") + uri.getPath();
        }
        return text.regionMatches(true, 0, "http", 0, 4) ? text : text.replace("*", "%2A");
    }

    /** Returns a location as messages show it: without a user and a password and, if it is on the web, without its query. */
    public static String withoutSecrets(String location) {
        return Urls.withoutSecrets(location);
    }

    /**
     * Names a stream to read, which the caller closes after the job. The stream is known for as long as the returned
     * string, or a source made from it, is held.
     *
     * @param format what a file's name would end in, such as {@code csv} or {@code jsonl.gz}
     */
    public static String of(InputStream in, String format) {
        return StreamStorage.register(in, suffix(format));
    }

    /** Names a stream to write, which is flushed but not closed. It is not staged: a failed job leaves a part there. */
    public static String of(OutputStream out, String format) {
        return StreamStorage.register(out, suffix(format));
    }

    /** Names standard input when it is read and standard output when it is written, in a format such as {@code csv.gz}. */
    public static String standard(String format) {
        return StreamStorage.standard(suffix(format));
    }

    /** Names a class-path resource by its full name, such as {@code data/orders.csv}. */
    public static String resource(String name) {
        return "classpath:" + name;
    }

    private static String suffix(String format) {
        if (!format.matches("\\.?\\w+(\\.\\w+)*")) {
            throw new ValidationException(
                    Messages.quote(format) + " does not name a format; give an extension, such as csv or jsonl.gz");
        }
        return format.startsWith(".") ? format : "." + format;
    }
}
