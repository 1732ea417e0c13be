package dev.schemas;

import static java.util.Objects.requireNonNull;

import dev.schemas.annotation.Pipeline;
import dev.schemas.error.SchemasException;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.job.DryRun;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Checks {@link Pipeline} methods without data, as the compiler does. Each flow parameter gets an empty flow, and any
 * other its {@code @Default} or a sample. No source or sink is opened.
 */
public final class Pipelines {
    private Pipelines() {}

    /**
     * Checks all the pipeline methods that a class declares.
     *
     * @throws ValidationException that lists each wrong one, or if there are none
     */
    public static void check(Class<?> holder) {
        List<Method> methods = Arrays.stream(holder.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Pipeline.class))
                .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString))
                .toList();
        if (methods.isEmpty()) {
            throw new ValidationException(holder.getName() + " declares no @Pipeline method");
        }
        StringJoiner report = new StringJoiner("\n");
        List<RuntimeException> failures = new ArrayList<>();
        for (Method method : methods) {
            try {
                check(method);
            } catch (RuntimeException e) {
                report.add(method.getName() + ": " + (e instanceof SchemasException ? e.getMessage() : e));
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            ValidationException all = new ValidationException(report.toString(), failures.get(0));
            failures.stream().skip(1).forEach(all::addSuppressed);
            throw all;
        }
    }

    /**
     * Checks one static method that returns a flow. What the method throws is passed on.
     *
     * @throws ValidationException if a step is wrong, with a stack trace that leads to it, or if a parameter cannot be
     *     given a value
     */
    public static void check(Method method) {
        if (!Modifier.isStatic(method.getModifiers()) || !Flow.class.isAssignableFrom(method.getReturnType())) {
            throw new ValidationException("a @Pipeline method must be static and return a Flow");
        }
        Object[] arguments =
                Arrays.stream(method.getParameters()).map(Samples::of).toArray();
        method.trySetAccessible();
        DryRun.<@Nullable Object>run(() -> {
            try {
                return requireNonNull(method.invoke(null, arguments), "the method returned null");
            } catch (InvocationTargetException e) {
                throw Failures.unchecked(requireNonNull(e.getCause()));
            } catch (IllegalAccessException e) {
                throw new ValidationException("it cannot be called; open its package to the module dev.schemas", e);
            }
        });
    }
}
