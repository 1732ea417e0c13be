package dev.schemas.error;

import org.jspecify.annotations.Nullable;

/** A job was interrupted or ran out of its memory budget. */
public final class JobException extends SchemasException {
    public JobException(String message) {
        super(message, null);
    }

    public JobException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
