package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Files in a temporary folder, and short ways to declare and read them. */
abstract class CsvFixture {
    @TempDir
    Path folder;

    static Field text(String name) {
        return Field.optional(name, Scalar.TEXT);
    }

    static Field number(String name) {
        return Field.optional(name, Scalar.INT32);
    }

    static Field real(String name) {
        return Field.optional(name, Scalar.FLOAT64);
    }

    static Field date(String name) {
        return Field.optional(name, Scalar.DATE);
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static List<List<Object>> read(Csv csv, Field... fields) {
        return rows(Flow.read(csv, RowType.of(fields)));
    }

    static List<List<Object>> rows(Flow<Row> flow) {
        return Job.create().threads(3).toList(flow).stream().map(Row::values).toList();
    }

    static Flow<Row> flowOf(RowType type, List<List<Object>> rows) {
        return Flow.of(
                type,
                rows.stream().map(values -> Row.of(type, values.toArray())).toList());
    }

    static Csv inBlocksOf(int bytes, Csv csv) {
        return csv.with(copy -> copy.blockBytes = bytes);
    }

    Csv file(String content) throws IOException {
        return file("in.csv", content.getBytes(UTF_8));
    }

    Csv file(String name, byte[] content) throws IOException {
        return Csv.file(Files.write(folder.resolve(name), content));
    }

    Csv output() {
        return Csv.file(folder.resolve("out.csv"));
    }

    String written() throws IOException {
        return Files.readString(folder.resolve("out.csv"));
    }
}
