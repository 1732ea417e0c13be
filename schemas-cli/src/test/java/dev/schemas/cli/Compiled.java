package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.processor.SchemaProcessor;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.Names;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles a printed record with the processor, as a user's build would. */
final class Compiled {
    private Compiled() {}

    static RecordSchema<?> schema(Path folder, String source) throws Exception {
        return schemas(folder, source).get(0);
    }

    /** Returns the schemas of the record and of those inside it. */
    static List<RecordSchema<?>> schemas(Path folder, String source) throws Exception {
        List<String> records = Pattern.compile("(?m)^ *public record (\\w+)")
                .matcher(source)
                .results()
                .map(found -> found.group(1))
                .toList();
        Matcher declared = Pattern.compile("^package (.*);").matcher(source);
        String prefix = declared.find() ? declared.group(1) + "." : "";
        Path classes = Files.createTempDirectory(folder, "classes");
        Path file = Files.writeString(classes.resolve(records.get(0) + ".java"), source);
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StringWriter log = new StringWriter();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, null)) {
            List<String> options = List.of(
                    "-d",
                    classes.toString(),
                    "-encoding",
                    "US-ASCII",
                    "-Xlint:all,-processing,-path,-classfile",
                    "-Werror");
            JavaCompiler.CompilationTask task =
                    compiler.getTask(log, files, null, options, null, files.getJavaFileObjects(file));
            task.setProcessors(List.of(new SchemaProcessor()));
            assertThat(task.call()).as("%s%n%s", log, source).isTrue();
        }
        ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, Compiled.class.getClassLoader());
        List<RecordSchema<?>> schemas = new ArrayList<>();
        for (String name : records) {
            String constant = Names.snakeCase(name).toUpperCase(Locale.ROOT);
            schemas.add((RecordSchema<?>) loader.loadClass(prefix + name + "Schema")
                    .getField(constant)
                    .get(null));
        }
        return schemas;
    }
}
