package dev.schemas.record;

import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import org.jspecify.annotations.Nullable;

/** Reports what a user's code threw. Its message may quote any value that the code saw, so sensitive ones hide it. */
final class Thrown {
    private Thrown() {}

    static String describe(String what, Throwable thrown, Type seen) {
        String name = thrown.getClass().getSimpleName();
        if (isSensitive(seen) && !(thrown instanceof Misfit)) {
            return what + ": " + Messages.withheld(thrown);
        }
        return what + ": " + (thrown.getMessage() == null ? name : thrown.getMessage());
    }

    static @Nullable Throwable cause(Throwable thrown, Type seen) {
        return isSensitive(seen) ? null : thrown;
    }

    private static boolean isSensitive(Type type) {
        return type.anyField(field -> field.has(Trait.Sensitive.class));
    }
}
