package dev.schemas.error;

import org.jspecify.annotations.Nullable;

/** Every error that this library raises. Its message says where, what was found and what to do. */
public abstract sealed class SchemasException extends RuntimeException
        permits ValidationException, DataException, StorageException, JobException {
    SchemasException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
