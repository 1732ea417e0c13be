package dev.schemas;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.job.DryRun;
import dev.schemas.record.RecordSchema;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks pipeline methods without data. */
public final class Pipelines {
    private Pipelines() {}

    /**
     * Calls a static method that builds a flow. Each {@link RecordSchema} among the arguments stands for an empty flow of
     * its record. No source or sink is opened meanwhile.
     *
     * @throws ValidationException if a step is wrong; its stack trace leads to the step
     */
    public static void check(Method method, Object[] arguments) {
        Object[] flows = Arrays.stream(arguments)
                .map(argument -> argument instanceof RecordSchema<?> schema ? empty(schema) : argument)
                .toArray();
        method.setAccessible(true);
        DryRun.<@Nullable Object>run(() -> {
            try {
                return method.invoke(null, flows);
            } catch (InvocationTargetException e) {
                throw Failures.unchecked(requireNonNull(e.getCause()));
            } catch (IllegalAccessException e) {
                throw new ValidationException(method + " cannot be called", e);
            }
        });
    }

    private static <T> Flow<T> empty(RecordSchema<T> schema) {
        return Flow.of(schema, List.of());
    }
}
