package dev.schemas.processor.internal.pipeline;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import dev.schemas.annotation.Pipeline;
import dev.schemas.error.JobException;
import dev.schemas.error.ValidationException;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.type.Names;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Names a pipeline method, and runs the runtime's own check on it. The runtime is that of the code being compiled, so
 * its classes are reached by name.
 *
 * @param holder the binary name of its class
 * @param parameters the canonical names of its erased parameter types
 */
record PipelineMethod(String holder, String name, List<String> parameters) {
    static PipelineMethod of(ProcessingEnvironment environment, ExecutableElement method) {
        TypeElement holder = (TypeElement) requireNonNull(method.getEnclosingElement());
        return new PipelineMethod(
                environment.getElementUtils().getBinaryName(holder).toString(),
                method.getSimpleName().toString(),
                method.getParameters().stream()
                        .map(parameter -> TypeName.get(
                                        environment.getTypeUtils().erasure(parameter.asType()))
                                .toString())
                        .toList());
    }

    /** Returns nothing if the method passes. */
    Optional<Verdict> check(ClassLoader classes, Duration timeout) {
        FutureTask<@Nullable Object> run = new FutureTask<>(() -> {
            Method check = Class.forName("dev.schemas.Pipelines", true, classes).getMethod("check", Method.class);
            for (Method method : candidates(classes)) {
                check.invoke(null, method);
            }
            return null;
        });
        // The method is the user's code: if it never ends, it must not keep the compiler's process alive.
        Thread thread = new Thread(run, "schemas-pipeline-check");
        thread.setDaemon(true);
        thread.setContextClassLoader(classes);
        thread.start();
        try {
            run.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            return Optional.empty();
        } catch (ExecutionException e) {
            return Optional.of(judge(requireNonNull(e.getCause())));
        } catch (TimeoutException e) {
            return Optional.of(Verdict.of(Mistake.PIPELINE_TIMEOUT, thread.getStackTrace(), timeout.toSeconds()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of(Verdict.of(Mistake.INTERNAL, new StackTraceElement[0], name, e));
        } finally {
            run.cancel(true);
        }
    }

    /** A parameter's class may have been generated after the method was noted; then all of its name are checked. */
    private List<Method> candidates(ClassLoader classes) throws ClassNotFoundException {
        List<Method> named = Arrays.stream(Class.forName(holder, false, classes).getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .filter(method -> Arrays.stream(method.getAnnotations())
                        .anyMatch(mark -> mark.annotationType().getName().equals(Pipeline.class.getName())))
                .toList();
        if (named.isEmpty()) {
            throw new ClassNotFoundException(Pipeline.class.getName());
        }
        List<Method> exact = named.stream()
                .filter(method -> Arrays.stream(method.getParameterTypes())
                        .map(Class::getCanonicalName)
                        .toList()
                        .equals(parameters))
                .toList();
        return exact.isEmpty() ? named : exact;
    }

    private Verdict judge(Throwable thrown) {
        Throwable failure = thrown;
        while ((failure instanceof InvocationTargetException
                        || failure instanceof ExceptionInInitializerError
                        || failure.getClass().getName().equals(JobException.class.getName()))
                && failure.getCause() != null) {
            failure = requireNonNull(failure.getCause());
        }
        StackTraceElement[] frames = failure.getStackTrace();
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof ClassNotFoundException
                || (failure instanceof NoClassDefFoundError && failure.getCause() instanceof ClassNotFoundException)) {
            return unchecked("the class " + message.replace('/', '.') + " is not on the compile class path");
        }
        if (failure instanceof UnsupportedClassVersionError) {
            return unchecked("the compiler's own JVM cannot load its classes");
        }
        if (!failure.getClass().getName().equals(ValidationException.class.getName())) {
            return Verdict.of(Mistake.PIPELINE_THREW, frames, failure);
        }
        boolean inSamples = frames.length > 0
                && frames[0].getClassName().equals("dev.schemas.Samples")
                && frames[0].getMethodName().equals("of");
        return Verdict.of(inSamples ? Mistake.PIPELINE_PARAMETER : Mistake.PIPELINE_STEP, frames, message);
    }

    private Verdict unchecked(String why) {
        return Verdict.of(
                Mistake.PIPELINE_UNCHECKED,
                new StackTraceElement[0],
                why,
                Names.simple(holder).replace('$', '.'));
    }
}
