package dev.schemas.processor.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.schemas.annotation.Pipeline;
import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Notes the pipeline methods of each round, and arranges for their check if the compiler allows one. */
public final class PipelineChecks {
    private static final String FLOW = "dev.schemas.Flow";

    private final ProcessingEnvironment environment;
    private final Duration timeout;
    private final Set<String> roots = new HashSet<>();
    private @Nullable JavacHook hook;

    public PipelineChecks(ProcessingEnvironment environment, Duration timeout) {
        this.environment = environment;
        this.timeout = timeout;
    }

    public void note(RoundEnvironment round, Findings findings) {
        ElementFilter.typesIn(round.getRootElements())
                .forEach(type -> roots.add(type.getQualifiedName().toString()));
        for (ExecutableElement method : ElementFilter.methodsIn(round.getElementsAnnotatedWith(Pipeline.class))) {
            if (!method.getModifiers().contains(Modifier.STATIC)) {
                findings.add(Mistake.PIPELINE_SIGNATURE, method, "must be static");
            } else if (!isFlow(method.getReturnType())) {
                findings.add(Mistake.PIPELINE_SIGNATURE, method, "must return a Flow");
            } else if (attach()) {
                requireNonNull(hook).add(method);
            } else {
                Element holder = requireNonNull(method.getEnclosingElement());
                findings.add(Mistake.PIPELINE_UNCHECKED, method, "this compiler is not javac", holder.getSimpleName());
            }
        }
    }

    private boolean isFlow(TypeMirror type) {
        Types types = environment.getTypeUtils();
        TypeElement flow = environment.getElementUtils().getTypeElement(FLOW);
        // A missing class gets the compiler's own error.
        return type.getKind() == TypeKind.ERROR
                || (flow != null && types.isSubtype(types.erasure(type), types.erasure(flow.asType())));
    }

    private boolean attach() {
        if (hook == null) {
            ProcessingEnvironment javac = unwrapped(environment, 0);
            hook = javac == null ? null : JavacHook.attach(javac, roots, timeout);
        }
        return hook != null;
    }

    /** Gradle and IntelliJ hand a processor an environment of their own, which holds javac's in a field. */
    private static @Nullable ProcessingEnvironment unwrapped(Object wrapper, int depth) {
        if (wrapper.getClass().getName().startsWith("com.sun.tools.javac.")) {
            return wrapper instanceof ProcessingEnvironment javac ? javac : null;
        }
        Object holder = Proxy.isProxyClass(wrapper.getClass()) ? Proxy.getInvocationHandler(wrapper) : wrapper;
        for (Class<?> type = holder.getClass(); type != null && depth < 4; type = type.getSuperclass()) {
            for (var field : type.getDeclaredFields()) {
                try {
                    if (field.trySetAccessible() && field.get(holder) instanceof ProcessingEnvironment inner) {
                        return unwrapped(inner, depth + 1);
                    }
                } catch (IllegalAccessException e) {
                    return null;
                }
            }
        }
        return null;
    }
}
