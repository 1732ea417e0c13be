package dev.schemas.processor.internal.pipeline;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.schemas.processor.internal.model.Mistake;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** All that is particular to javac: hearing that the classes are written, and reporting at a line of source. */
final class JavacHook implements TaskListener {
    /** A call on a line, or with no name any other code there. */
    private record Place(long line, String name) {}

    /** A source file. Its trees are noted early, since javac takes them apart as it generates code. */
    private record Source(CompilationUnitTree unit, Set<String> topLevel, Map<Place, Tree> places) {}

    private record Noted(PipelineMethod method, Source source, Tree tree) {}

    private final ProcessingEnvironment environment;
    private final Trees trees;
    private final Duration timeout;
    private final Set<String> roots;
    private final Set<String> entered = new HashSet<>();
    private final Set<String> generated = new HashSet<>();
    private final Map<CompilationUnitTree, Source> sources = new LinkedHashMap<>();
    private final List<Noted> pipelines = new ArrayList<>();
    private final CompiledClasses classes;

    private JavacHook(ProcessingEnvironment environment, Set<String> roots, Duration timeout) {
        this.environment = environment;
        this.trees = Trees.instance(environment);
        this.roots = roots;
        this.timeout = timeout;
        this.classes = new CompiledClasses(environment);
    }

    /** Starts to listen. {@code roots} will hold the top-level types of all rounds. */
    static JavacHook attach(ProcessingEnvironment environment, Set<String> roots, Duration timeout) {
        JavacHook hook = new JavacHook(environment, roots, timeout);
        JavacTask.instance(environment).addTaskListener(hook);
        return hook;
    }

    void add(ExecutableElement method) {
        TreePath path = trees.getPath(method);
        // A build tool may ask for a class that is already compiled to be processed again.
        if (path != null) {
            Source source = sources.computeIfAbsent(path.getCompilationUnit(), this::scan);
            pipelines.add(new Noted(PipelineMethod.of(environment, method), source, path.getLeaf()));
        }
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ENTER && event.getCompilationUnit() != null) {
            entered.addAll(topLevelTypes(event.getCompilationUnit()));
        } else if (event.getKind() == TaskEvent.Kind.GENERATE && event.getTypeElement() != null) {
            generated.add(event.getTypeElement().getQualifiedName().toString());
        } else if (event.getKind() == TaskEvent.Kind.COMPILATION) {
            Set<Source> unproven = Collections.newSetFromMap(new IdentityHashMap<>());
            // A root that came from a class file is only processed, never generated.
            boolean compiled = roots.stream().filter(entered::contains).allMatch(generated::contains);
            for (Noted pipeline : pipelines) {
                if (!compiled || !check(pipeline)) {
                    unproven.add(pipeline.source());
                }
            }
            cleanUp(unproven);
        }
    }

    /** With its class file in place, the next build would take an unproven source as up to date, and pass. */
    private void cleanUp(Set<Source> unproven) {
        try (classes) {
            for (Source source : unproven) {
                for (String className : source.topLevel()) {
                    if (generated.contains(className)) {
                        classes.delete(className);
                    }
                }
            }
        } catch (IOException e) {
            environment.getMessager().printMessage(Diagnostic.Kind.ERROR, Mistake.INTERNAL.message("a class file", e));
        }
    }

    private boolean check(Noted pipeline) {
        Optional<Verdict> found = pipeline.method().check(classes, timeout);
        found.ifPresent(verdict -> report(pipeline, verdict));
        return found.map(verdict -> verdict.mistake().isWarning()).orElse(true);
    }

    /** Reports at the innermost frame that lies in the pipeline's own file, or else at the method. */
    private void report(Noted pipeline, Verdict verdict) {
        Source source = pipeline.source();
        Tree tree = null;
        List<StackTraceElement> frames = verdict.frames();
        for (int i = 0; tree == null && i < frames.size(); i++) {
            String frameClass = frames.get(i).getClassName();
            if (source.topLevel().stream()
                    .anyMatch(name -> frameClass.equals(name) || frameClass.startsWith(name + "$"))) {
                int line = frames.get(i).getLineNumber();
                Place call = new Place(line, i == 0 ? "" : frames.get(i - 1).getMethodName());
                tree = source.places().getOrDefault(call, source.places().get(new Place(line, "")));
            }
        }
        Diagnostic.Kind kind = verdict.mistake().isWarning() ? Diagnostic.Kind.WARNING : Diagnostic.Kind.ERROR;
        trees.printMessage(kind, verdict.message(), tree == null ? pipeline.tree() : tree, source.unit());
    }

    private static Set<String> topLevelTypes(CompilationUnitTree unit) {
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        return unit.getTypeDecls().stream()
                .filter(ClassTree.class::isInstance)
                .map(type -> prefix + ((ClassTree) type).getSimpleName())
                .collect(Collectors.toSet());
    }

    private Source scan(CompilationUnitTree unit) {
        Map<Place, Tree> places = new HashMap<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
                super.visitMethodInvocation(call, null);
                if (call.getMethodSelect() instanceof MemberSelectTree select) {
                    note(select, select.getIdentifier().toString());
                }
                return null;
            }

            @Override
            public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
                note(name, name.getName().toString());
                return null;
            }

            private void note(Tree tree, String name) {
                long end = trees.getSourcePositions().getEndPosition(unit, tree);
                if (end > 0) {
                    long line = unit.getLineMap().getLineNumber(end - 1);
                    places.putIfAbsent(new Place(line, name), tree);
                    places.putIfAbsent(new Place(line, ""), tree);
                }
            }
        }.scan(unit, null);
        return new Source(unit, topLevelTypes(unit), places);
    }
}
