package dev.schemas.file;

import dev.schemas.error.DamagedInput;
import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.DecompressedInput;
import dev.schemas.file.internal.Download;
import dev.schemas.file.internal.TemporaryFile;
import dev.schemas.file.internal.Zip;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file, by a location that its {@link Storage} understands. */
public final class DataFile implements Serializable {
    private final String location;
    private final String path;
    private transient volatile @Nullable TemporaryFile copy;

    public DataFile(String location) {
        this.location = location;
        this.path = Locations.withoutSecrets(location);
    }

    /** Returns the location as it was given. It may hold credentials, so it is not for messages. */
    public String location() {
        return location;
    }

    /** Returns the location without any credentials, to name the file by. */
    public String path() {
        return path;
    }

    /**
     * Opens the file for reading at any position. Its bytes come as they are stored. If its storage has to copy it for
     * that, the one copy serves for as long as this object is held.
     */
    public RandomInput open() throws IOException {
        TemporaryFile kept = copy;
        if (kept != null && kept.isOpen()) {
            return kept.shared();
        }
        RandomInput input = storage().open(location);
        if (input instanceof TemporaryFile copied) {
            copy = copied;
            return copied.shared();
        }
        return input;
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
        long size = storage().knownSize(location);
        InputStream stored = storage().stream(location);
        InputStream in = meter.watch(stored, stored instanceof Download download ? download.size() : size);
        return compression.isPresent() ? DecompressedInput.open(compression.get(), in) : in;
    }

    /** Returns the file's stored length if its storage {@linkplain Storage#readsRanges reads ranges}, and else -1. */
    public long rangedLength() throws IOException {
        if (!storage().readsRanges()) {
            return -1;
        }
        try (RandomInput input = open()) {
            return input.length();
        }
    }

    /** Returns the same file by a path that does not depend on the working folder. */
    public DataFile absolute() {
        return new DataFile(storage().absolute(location));
    }

    /** Returns the storage of the location's scheme, or throws {@link ValidationException} if there is none. */
    public Storage storage() {
        return Plugins.storage(location);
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
        try (InputStream in = storage().stream(location)) {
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

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataFile file && location.equals(file.location);
    }

    @Override
    public int hashCode() {
        return location.hashCode();
    }
}
