package dev.schemas.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Compiles one file of the package {@code shop}, whose lines are numbered as they are given. */
final class Compiling {
    private static final String HEADER =
            "package shop; import dev.schemas.annotation.*; import java.math.*; import java.time.*; import java.util.*;"
                    + " import org.jspecify.annotations.Nullable; ";

    private Compiling() {}

    static JavaFileObject file(String name, String source) {
        return JavaFileObjects.forSourceString("shop." + name, HEADER + source);
    }

    static Compiler javac(String... options) {
        return Compiler.javac().withProcessors(new SchemaProcessor()).withOptions(List.of(options));
    }

    static Compilation compile(String source, String... options) {
        return javac(options).compile(file("Shop", source));
    }

    /** Returns each error and warning as its line, a colon and its text. */
    static List<String> messages(Compilation compilation) {
        return compilation.diagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() != Diagnostic.Kind.NOTE)
                .map(diagnostic -> diagnostic.getLineNumber() + ": " + diagnostic.getMessage(Locale.ROOT))
                .toList();
    }

    static Optional<String> resource(Compilation compilation, String record, String name) {
        return compilation
                .generatedFile(StandardLocation.CLASS_OUTPUT, "META-INF/schemas/shop." + record + "/" + name)
                .map(file -> new String(bytes(file), UTF_8));
    }

    static byte[] bytes(JavaFileObject file) {
        try (InputStream in = file.openInputStream()) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
