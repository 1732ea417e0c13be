package dev.schemas.internal.job;

import dev.schemas.error.ValidationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Marks a thread on which pipelines are only being checked, so that no source or sink may be opened. */
public final class DryRun {
    private static final InheritableThreadLocal<Boolean> ACTIVE = new InheritableThreadLocal<>();

    private DryRun() {}

    public static <T extends @Nullable Object> T run(Supplier<T> check) {
        ACTIVE.set(true);
        try {
            return check.get();
        } finally {
            ACTIVE.remove();
        }
    }

    /** Refuses, during a check, to run a flow. */
    public static void refuseRun() {
        refuse(
                "a flow is run inside a @Pipeline method, which is checked without data; return the flow and let the caller run it");
    }

    /**
     * Refuses, during a check, something that needs data.
     *
     * @throws ValidationException with {@code message} if this thread is checking
     */
    public static void refuse(String message) {
        if (Boolean.TRUE.equals(ACTIVE.get())) {
            throw new ValidationException(message);
        }
    }
}
