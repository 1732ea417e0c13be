package dev.schemas.annotation.internal;

import com.google.auto.service.AutoService;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import dev.schemas.annotation.Schema;
import java.util.List;
import javax.tools.Diagnostic;

/**
 * Says so when a {@code @Schema} type is compiled without the processor, where javac would only miss the generated class.
 * A build with no processor path starts this plugin from the class path.
 */
@AutoService(Plugin.class)
public final class ProcessorReminder implements Plugin {

    private static final String ANNOTATION = Schema.class.getName();

    /** Called by the compiler. */
    public ProcessorReminder() {}

    @Override
    public String getName() {
        return "SchemasProcessorReminder";
    }

    @Override
    public boolean autoStart() {
        return true;
    }

    @Override
    public void init(JavacTask task, String... arguments) {
        task.addTaskListener(new Watch(task));
    }

    private static final class Watch implements TaskListener {
        private final JavacTask task;
        private boolean settled;

        Watch(JavacTask task) {
            this.task = task;
        }

        @Override
        public void started(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.ANNOTATION_PROCESSING) {
                settled = true;
            }
        }

        @Override
        public void finished(TaskEvent event) {
            if (!settled && event.getKind() == TaskEvent.Kind.ENTER) {
                check(event.getCompilationUnit(), event.getCompilationUnit().getTypeDecls());
            }
        }

        private void check(CompilationUnitTree file, List<? extends Tree> members) {
            for (Tree member : members) {
                if (member instanceof ClassTree type) {
                    for (AnnotationTree annotation : type.getModifiers().getAnnotations()) {
                        if (!settled && isOurs(annotation, file)) {
                            requireGenerated(type.getSimpleName() + "Schema", annotation, file);
                        }
                    }
                    check(file, type.getMembers());
                }
            }
        }

        private void requireGenerated(String name, AnnotationTree site, CompilationUnitTree file) {
            String prefix = file.getPackageName() == null ? "" : file.getPackageName() + ".";
            if (task.getElements().getTypeElement(prefix + name) == null) {
                settled = true;
                Trees.instance(task)
                        .printMessage(
                                Diagnostic.Kind.ERROR,
                                "[SCH100] " + name + " is not generated, because no annotation processor runs; add"
                                        + " dev.schemas:schemas-processor to annotationProcessorPaths (Maven),"
                                        + " annotationProcessor (Gradle) or -processorpath (javac)",
                                site,
                                file);
            }
        }

        /** Goes by the imports, since annotations are not resolved yet. */
        private static boolean isOurs(AnnotationTree annotation, CompilationUnitTree file) {
            String name = annotation.getAnnotationType().toString();
            if (!name.equals("Schema")) {
                return name.equals(ANNOTATION);
            }
            List<String> imports = file.getImports().stream()
                    .map(line -> String.valueOf(line.getQualifiedIdentifier()))
                    .toList();
            return imports.stream()
                    .filter(imported -> imported.endsWith(".Schema"))
                    .findFirst()
                    .map(ANNOTATION::equals)
                    .orElse(imports.contains(Schema.class.getPackageName() + ".*"));
        }
    }
}
