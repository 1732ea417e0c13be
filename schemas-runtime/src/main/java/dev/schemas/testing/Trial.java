package dev.schemas.testing;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.SchemasException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One check's format and folder, and the means to write files there and to judge what comes back. */
record Trial(Subject subject, Path folder) {
    static final RowType NOTES = RowType.of(Field.required("id", Scalar.INT64), Field.optional("note", Scalar.TEXT));

    static List<Row> notes(int count) {
        return LongStream.range(0, count)
                .mapToObj(id -> Row.of(NOTES, id, id % 7 == 0 ? null : "note " + id))
                .toList();
    }

    String extension() {
        return subject.extension();
    }

    /** Returns the location of a file in the format. */
    String file(String name) {
        return folder + "/" + name + "." + extension();
    }

    String write(String name, RowType type, List<Row> rows) {
        long written = Flow.of(type, rows).write(file(name)).rowsWritten();
        require(written == rows.size(), "of " + rows.size() + " rows, " + written + " were written");
        return file(name);
    }

    void roundTrip(String name, RowType type, List<Row> rows) {
        requireSame(Flow.read(write(name, type, rows), type).toList(), rows, type);
    }

    /** Returns all files and folders, the hidden ones too. */
    List<Path> tree() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    static void requireSame(List<?> actual, List<?> expected, Object what) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            if (!actual.get(i).equals(expected.get(i))) {
                throw new AssertionError("at index " + i + " of " + what + "\nexpected: " + expected.get(i)
                        + "\nbut found: " + actual.get(i));
            }
        }
        require(
                actual.size() == expected.size(),
                "expected " + expected.size() + " of " + what + ", but found " + actual.size());
    }

    /** Requires that an action, which {@code what} describes, fails with a message that holds all the words. */
    static void requireFailure(String what, Runnable action, Class<? extends SchemasException> kind, String... words) {
        try {
            action.run();
        } catch (SchemasException e) {
            if (!kind.isInstance(e)) {
                throw new AssertionError(what + " should give a " + kind.getSimpleName() + ", but gave " + e, e);
            }
            requireWords(e, words);
            return;
        }
        throw new AssertionError(what + " should fail, but did not");
    }

    static void requireWords(SchemasException error, String... words) {
        for (String word : words) {
            if (!String.valueOf(error.getMessage()).contains(word)) {
                throw new AssertionError("this message should say " + word + ": " + error.getMessage(), error);
            }
        }
    }
}
