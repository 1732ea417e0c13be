package dev.schemas.cli;

import dev.schemas.error.ValidationException;
import java.util.function.Supplier;

/** The arguments are wrong, in a way that parsing them does not show. */
final class UsageException extends RuntimeException {
    UsageException(String message) {
        super(message);
    }

    /** Does something that takes only arguments, so that whatever the library refuses is bad usage. */
    static <T> T blame(Supplier<T> action) {
        try {
            return action.get();
        } catch (ValidationException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
