package dev.schemas.contract;

import dev.schemas.Row;
import dev.schemas.error.ValidationException;
import dev.schemas.file.Compression;
import dev.schemas.file.DataFile;
import dev.schemas.file.FormatProvider;
import dev.schemas.testing.RandomData;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Every format on the class path, and rows that it can hold. Registering a format puts it under these tests. */
final class Formats {
    private Formats() {}

    static List<String> extensions() {
        return ServiceLoader.load(FormatProvider.class).stream()
                .flatMap(provider -> provider.get().formats().keySet().stream())
                .sorted()
                .toList();
    }

    static List<String> compressions() {
        return ServiceLoader.load(Compression.class).stream()
                .map(provider -> provider.get().extension())
                .toList();
    }

    /** Tells whether files with an extension such as {@code csv.gz} take rows of a type. */
    static boolean holds(String extension, RowType type) {
        DataFile file = new DataFile("a." + extension);
        try {
            file.format().checkWritable(file, type);
            return true;
        } catch (ValidationException refused) {
            return false;
        }
    }

    /** Returns a random row type, less the fields that the format refuses. */
    static RowType randomType(String extension, RandomData random) {
        List<Field> fields = new ArrayList<>();
        while (fields.size() < 2) {
            random.rowType(3).fields().stream()
                    .filter(field -> holds(extension, RowType.of(field)))
                    .forEach(fields::add);
        }
        return new RowType(fields);
    }

    static List<Row> randomRows(RowType type, RandomData random, int count) {
        return random.rows(type, count).stream()
                .map(row -> Row.of(type, ((Map<?, ?>) row).values().toArray()))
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
}
