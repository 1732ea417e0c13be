package dev.schemas.error;

import org.jspecify.annotations.Nullable;

/** A schema, step, option, header or table is wrong. Raised before any row is read. */
public final class ValidationException extends SchemasException {
    public ValidationException(String message) {
        super(message, null);
    }

    public ValidationException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
