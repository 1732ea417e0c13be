package dev.schemas.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file system or a database failed or refused. */
public final class StorageException extends SchemasException {
    public StorageException(String message) {
        super(message, null);
    }

    public StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /**
     * Describes a failure at {@code location}, in words where the JDK gives only a path. {@link DamagedInput} is the
     * data's fault, and gives a {@link DataException}.
     */
    public static SchemasException at(String location, IOException cause) {
        if (cause instanceof DamagedInput) {
            return new DataException(location + ": " + cause.getMessage(), cause);
        }
        String reason;
        if (cause instanceof NoSuchFileException) {
            reason = "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else {
            reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        }
        return new StorageException(location + ": " + reason, cause);
    }
}
