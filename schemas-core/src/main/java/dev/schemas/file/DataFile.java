package dev.schemas.file;

import dev.schemas.error.DamagedInput;
import dev.schemas.file.internal.DecompressedInput;
import dev.schemas.file.internal.Zip;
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

    /**
     * Reads the file from start to end, decompressed if its extension says so. Compressed data that is cut off or
     * damaged gives {@link DamagedInput}.
     */
    public InputStream stream() throws IOException {
        return stream(new ReadMeter());
    }

    /** Does the same, and keeps a meter up to date. */
    public InputStream stream(ReadMeter meter) throws IOException {
        Optional<Compression> compression = compression();
        long size = storage().knownSize(path);
        InputStream in = meter.watch(storage().stream(path), size);
        return compression.isPresent() ? DecompressedInput.open(compression.get(), in) : in;
    }

    public Storage storage() {
        return Plugins.storage(path);
    }

    /**
     * Returns the compression that the extension stands for.
     *
     * @throws ValidationException if it stands for one that is not on the class path
     */
    public Optional<Compression> compression() {
        return Plugins.compression(this, extensionOf(path));
    }

    /** Returns the file's own name, less the extension of any compression: {@code A.CSV} for {@code in/A.CSV.gz}. */
    public String plainName() {
        int end = compression().isPresent() ? path.lastIndexOf('.') : path.length();
        return path.substring(path.lastIndexOf('/') + 1, end);
    }

    /** Returns the extension before that of any compression, in lower case: {@code csv} for {@code A.CSV.gz}. */
    public String extension() {
        return extensionOf(plainName());
    }

    /** Returns the format that the extension stands for. */
    public FileFormat format() {
        return Plugins.format(this, extension());
    }

    /** Returns the format of a file that exists. */
    FileFormat storedFormat() throws IOException {
        return Plugins.format(this, storedExtension());
    }

    /** Returns the extension of a file that exists. A zip whose name does not tell it is asked for the name inside. */
    public String storedExtension() throws IOException {
        if (!extensionOf(path).equals("zip") || Plugins.isFormat(extension())) {
            return extension();
        }
        try (InputStream in = storage().stream(path)) {
            return extensionOf(Zip.nameInside(in));
        }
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
