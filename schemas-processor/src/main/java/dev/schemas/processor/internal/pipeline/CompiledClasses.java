package dev.schemas.processor.internal.pipeline;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.tools.FileObject;
import javax.tools.JavaFileManager;
import javax.tools.StandardLocation;

/**
 * Loads what the compiler has just written, and what it compiled against, through the compiler's own file manager. That
 * neither lists its paths nor shows {@code META-INF} in jars, so resources come from wherever a class has been found.
 */
final class CompiledClasses extends URLClassLoader {
    /** A place to look; {@code module} is empty or a name and a slash. */
    private record Root(JavaFileManager.Location location, String module) {}

    private final Filer filer;
    private final List<Root> roots = new ArrayList<>();

    CompiledClasses(ProcessingEnvironment environment) {
        super("pipelines", new URL[0], ClassLoader.getPlatformClassLoader());
        this.filer = environment.getFiler();
        roots.add(new Root(StandardLocation.CLASS_OUTPUT, ""));
        roots.add(new Root(StandardLocation.CLASS_PATH, ""));
        for (ModuleElement module : environment.getElementUtils().getAllModuleElements()) {
            String name = module.getQualifiedName().toString();
            if (!module.isUnnamed() && !name.startsWith("java.") && !name.startsWith("jdk.")) {
                roots.add(new Root(StandardLocation.PATCH_MODULE_PATH, name + "/"));
                roots.add(new Root(StandardLocation.MODULE_PATH, name + "/"));
            }
        }
    }

    /** Stops loading, so that a method that is still running cannot reach the file manager. */
    @Override
    public synchronized void close() throws IOException {
        roots.clear();
        super.close();
    }

    /** Removes a class file that this compilation wrote, if it is on disk. */
    void delete(String className) throws IOException {
        URI file = filer.getResource(StandardLocation.CLASS_OUTPUT, "", fileName(className))
                .toUri();
        if ("file".equals(file.getScheme())) {
            Files.deleteIfExists(Path.of(file));
        }
    }

    @Override
    protected synchronized Class<?> findClass(String name) throws ClassNotFoundException {
        ClassNotFoundException missing = new ClassNotFoundException(name);
        for (Root root : roots) {
            try {
                return define(name, filer.getResource(root.location(), root.module(), fileName(name)));
            } catch (IOException | RuntimeException notHere) {
                // For a module that is not at the location, javac throws NullPointerException.
                missing.addSuppressed(notHere);
            }
        }
        throw missing;
    }

    private Class<?> define(String name, FileObject file) throws IOException {
        byte[] bytes;
        try (InputStream in = file.openInputStream()) {
            bytes = in.readAllBytes();
        }
        String address = file.toUri().toString();
        if (address.startsWith("jar:file:")) {
            addURL(URI.create(address.substring("jar:".length(), address.lastIndexOf("!/")))
                    .toURL());
        } else if (address.startsWith("file:")) {
            addURL(file.toUri()
                    .resolve("./" + "../".repeat(name.split("\\.", -1).length - 1))
                    .toURL());
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    private static String fileName(String className) {
        return className.replace('.', '/') + ".class";
    }
}
