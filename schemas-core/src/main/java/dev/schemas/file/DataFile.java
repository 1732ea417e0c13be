package dev.schemas.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;

/** One file, by a path that its {@link Storage} understands. */
public record DataFile(String path) implements Serializable {
    /** Opens the file for reading at any position. Its bytes come as they are stored. */
    public RandomInput open() throws IOException {
        return storage().open(path);
    }

    /** Reads the file from start to end, decompressed if its extension says so. */
    public InputStream stream() throws IOException {
        InputStream in = storage().stream(path);
        try {
            Optional<Compression> compression = compression();
            return compression.isPresent() ? compression.get().decompress(in) : in;
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    public Storage storage() {
        return Plugins.storage(path);
    }

    public Optional<Compression> compression() {
        return Plugins.compression(extensionOf(path));
    }

    /** Returns the extension before that of any compression, in lower case: {@code csv} for {@code A.CSV.gz}. */
    public String extension() {
        return extensionOf(compression().isPresent() ? path.substring(0, path.lastIndexOf('.')) : path);
    }

    /** Returns the format that the extension stands for. */
    public FileFormat format() {
        return Plugins.format(this);
    }

    private static String extensionOf(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }

    @Override
    public String toString() {
        return path;
    }
}
