package dev.schemas.file.internal;

import dev.schemas.error.ValidationException;
import dev.schemas.file.RandomInput;
import dev.schemas.file.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Single files on the class path or in an archive. They can only be read. */
public abstract class ResourceStorage implements Storage {
    /** Locations such as {@code classpath:data/orders.csv}, found by the thread's class loader. */
    public static final class ClassPath extends ResourceStorage {
        @Override
        public String scheme() {
            return "classpath";
        }

        @Override
        @Nullable
        URL find(String location) {
            ClassLoader loader = Objects.requireNonNullElse(
                    Thread.currentThread().getContextClassLoader(), ResourceStorage.class.getClassLoader());
            return loader.getResource(location.replaceFirst("^[^:]*:/*", ""));
        }
    }

    /** Locations such as {@code jar:file:/lib/data.jar!/orders.csv}, which a class loader gives for its resources. */
    public static final class Jar extends ResourceStorage {
        @Override
        public String scheme() {
            return "jar";
        }

        @Override
        URL find(String location) throws IOException {
            if (!location.matches("jar:file:(///|/(?!/)|(?!/)).*!/.*")) {
                throw new ValidationException("a jar: location names a file in an archive on this machine, as in"
                        + " jar:file:/lib/data.jar!/orders.csv");
            }
            return LocalPaths.uriOf(location).toURL();
        }
    }

    abstract @Nullable URL find(String location) throws IOException;

    @Override
    public List<String> list(String location) throws IOException {
        return exists(location) ? List.of(location) : List.of();
    }

    @Override
    public boolean exists(String path) throws IOException {
        try {
            stream(path).close();
            return true;
        } catch (FileNotFoundException | NoSuchFileException absent) {
            return false;
        }
    }

    @Override
    public RandomInput open(String path) throws IOException {
        URL url = find(path);
        if (url != null && url.getProtocol().equals("file")) {
            return new LocalStorage().open(url.toString());
        }
        return TemporaryFile.copyOf(stream(path));
    }

    @Override
    public InputStream stream(String path) throws IOException {
        URL url = find(path);
        if (url == null) {
            throw new NoSuchFileException(path);
        }
        URLConnection connection = url.openConnection();
        // A cached archive would stay open, and would hide a newer one.
        connection.setUseCaches(false);
        InputStream in = connection.getInputStream();
        boolean folder = connection instanceof JarURLConnection jar
                ? jar.getJarEntry().isDirectory()
                : url.getProtocol().equals("file") && Files.isDirectory(LocalPaths.pathOf(url.toString()));
        if (folder) {
            in.close();
            throw new ValidationException(path + ": this is a folder, but a resource must be one file");
        }
        return in;
    }
}
