package dev.schemas.processor;

import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import dev.schemas.annotation.Schema;
import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.processor.internal.pipeline.PipelineChecks;
import dev.schemas.processor.internal.read.Declaration;
import dev.schemas.processor.internal.read.Declarations;
import dev.schemas.processor.internal.read.Strays;
import dev.schemas.processor.internal.read.Unresolved;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Generates the schema class, document and DDL of each {@code @Schema} type, and checks {@code @Pipeline} methods. */
@AutoService(Processor.class)
public final class SchemaProcessor extends AbstractProcessor {
    private final Findings findings = new Findings();

    /** Types by name, since elements do not outlast their round. */
    private final Set<String> waiting = new TreeSet<>();

    private @Nullable Declarations declarations;
    private @Nullable Outputs outputs;
    private @Nullable PipelineChecks pipelines;

    /** Called by the compiler. */
    public SchemaProcessor() {}

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        Options options = Options.read(environment.getOptions(), findings);
        declarations = new Declarations(environment);
        outputs = new Outputs(environment.getFiler(), options, findings);
        pipelines = new PipelineChecks(environment, options.pipelineTimeout());
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of(Schema.class.getPackageName() + ".*");
    }

    @Override
    public Set<String> getSupportedOptions() {
        return Options.NAMES;
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // They are ours alone, and -Xlint warns of unclaimed ones.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        try {
            annotations.forEach(annotation -> Strays.check(annotation, round, findings));
            requireNonNull(pipelines).note(round, findings);
        } catch (RuntimeException | LinkageError e) {
            findings.add(Mistake.INTERNAL, null, "this round", describe(e));
        }
        for (TypeElement type : ElementFilter.typesIn(round.getElementsAnnotatedWith(Schema.class))) {
            requireNonNull(declarations).expect(type);
            waiting.add(type.getQualifiedName().toString());
        }
        waiting.removeIf(name -> attempt(processingEnv.getElementUtils().getTypeElement(name), round));
        if (round.processingOver() && !round.errorRaised() && !findings.hasErrors()) {
            requireNonNull(outputs).commitLocks(findings);
        }
        findings.printTo(processingEnv.getMessager());
        return true;
    }

    /** Returns false if the type has to wait for another round. */
    private boolean attempt(TypeElement type, RoundEnvironment round) {
        try {
            Optional<Declaration> declaration = requireNonNull(declarations).read(type);
            if (declaration.isPresent()) {
                requireNonNull(outputs).write(declaration.get(), findings);
            }
        } catch (Unresolved unresolved) {
            if (!round.processingOver()) {
                return false;
            }
            findings.add(
                    Mistake.UNRESOLVED, unresolved.site(), unresolved.site().getSimpleName());
        } catch (IOException | RuntimeException | LinkageError e) {
            findings.add(Mistake.INTERNAL, type, type.getSimpleName(), describe(e));
        }
        return true;
    }

    private static String describe(Throwable failure) {
        StackTraceElement[] trace = failure.getStackTrace();
        return failure + (trace.length == 0 ? "" : " at " + trace[0]);
    }
}
