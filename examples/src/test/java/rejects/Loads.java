package rejects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes inputs, and looks at and edits reject files. */
record Loads(Path folder) {
    String at(String name) {
        return folder.resolve(name).toString();
    }

    String write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toString();
    }

    /** Writes sales from 1 to {@code rows}; the bad ones have a quantity that is no number. */
    String sales(String name, int rows, IntPredicate bad) throws IOException {
        return write(
                name,
                IntStream.rangeClosed(1, rows)
                        .mapToObj(id -> id + "," + (bad.test(id) ? "x" : "1") + ",1234.50,2024-04-03,\n")
                        .collect(Collectors.joining("", "id,quantity,price,day,note\n", "")));
    }

    /** Replaces text in a file as an editor would. */
    void edit(String name, String from, String to) throws IOException {
        String text = Files.readString(folder.resolve(name));
        assertThat(text).contains(from);
        write(name, text.replace(from, to));
    }

    /** Returns some columns of each entry of a reject file in JSON, joined by bars. */
    List<String> entries(String name, String... columns) {
        RowType type = new RowType(Arrays.stream(columns)
                .map(column -> Field.optional(column, Scalar.TEXT))
                .toList());
        return Flow.read(at(name), type).toList().stream()
                .map(Row::values)
                .map(values -> values.stream().map(String::valueOf).collect(Collectors.joining("|")))
                .toList();
    }
}
