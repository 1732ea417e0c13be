package dev.schemas.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.ClassName;
import dev.schemas.ddl.Dialect;
import dev.schemas.ddl.Dialects;
import dev.schemas.document.SchemaDocument;
import dev.schemas.processor.internal.emit.SchemaClass;
import dev.schemas.processor.internal.history.Locks;
import dev.schemas.processor.internal.history.Targets;
import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.read.Declaration;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Writes all that comes of a record: its class, its document, its DDL and its lock. */
final class Outputs {
    private final Filer filer;
    private final Targets targets;
    private final @Nullable Locks locks;
    private final Map<ClassName, ClassName> generatedFor = new HashMap<>();
    private final Map<Path, String> lockFiles = new LinkedHashMap<>();

    Outputs(Filer filer, Options options, Findings findings) {
        this.filer = filer;
        this.targets = new Targets(dialects(findings));
        this.locks = options.lockFolder() == null ? null : new Locks(options.lockFolder(), options.acceptBreaking());
    }

    void write(Declaration declaration, Findings findings) throws IOException {
        Model model = declaration.model();
        String document = SchemaDocument.write(model.table());
        // The class is written even if a target or the lock objects, so that its users raise no errors of their own.
        if (!writeClass(declaration, document, findings)) {
            return;
        }
        writeResource(declaration, "schema.json", document);
        Map<Dialect, String> scripts = targets.scripts(declaration, findings);
        for (Map.Entry<Dialect, String> script : scripts.entrySet()) {
            writeResource(declaration, script.getKey().name() + ".sql", script.getValue());
        }
        if (locks != null) {
            lockFiles.putAll(locks.next(declaration, scripts.keySet(), findings));
        }
    }

    /** Adds the new versions to the locks. Call it only if no schema has a mistake. */
    void commitLocks(Findings findings) {
        Locks.write(lockFiles, findings);
    }

    private boolean writeClass(Declaration declaration, String document, Findings findings) throws IOException {
        Model model = declaration.model();
        ClassName name = Model.schemaClass(model.name());
        ClassName other = generatedFor.putIfAbsent(name, model.name());
        if (other != null) {
            findings.add(Mistake.NAME_CLASH, declaration.type(), name.simpleName(), "that of the schema of " + other);
            return false;
        }
        String source = SchemaClass.source(model, document);
        try (Writer out =
                filer.createSourceFile(name.canonicalName(), declaration.type()).openWriter()) {
            out.write(source);
            return true;
        } catch (FilerException e) {
            findings.add(Mistake.NAME_CLASH, declaration.type(), name.simpleName(), "that of a class in this package");
            return false;
        }
    }

    private void writeResource(Declaration declaration, String name, String text) throws IOException {
        String path = "META-INF/schemas/" + declaration.model().name().canonicalName() + "/" + name;
        try (OutputStream out = filer.createResource(StandardLocation.CLASS_OUTPUT, "", path, declaration.type())
                .openOutputStream()) {
            out.write(text.getBytes(UTF_8));
        }
    }

    private static List<Dialect> dialects(Findings findings) {
        try {
            return Dialects.all(Outputs.class.getClassLoader());
        } catch (ServiceConfigurationError | RuntimeException | LinkageError e) {
            findings.add(Mistake.DIALECT_FAILED, null, "on the processor path", e);
            return List.of();
        }
    }
}
