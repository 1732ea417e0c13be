package dev.schemas.contract;

import dev.schemas.file.Compression;
import dev.schemas.file.FormatProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Every format on the class path. Registering a format puts it under these tests. */
final class Formats {
    private Formats() {}

    static List<String> extensions() {
        return ServiceLoader.load(FormatProvider.class).stream()
                .flatMap(provider -> provider.get().formats().keySet().stream())
                .sorted()
                .toList();
    }

    /** Returns all files and folders below a folder, the hidden ones too. */
    static List<String> tree(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.skip(1)
                    .map(path -> folder.relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }

    static List<String> compressions() {
        return ServiceLoader.load(Compression.class).stream()
                .map(provider -> provider.get().extension())
                .toList();
    }
}
