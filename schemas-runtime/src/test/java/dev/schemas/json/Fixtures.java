package dev.schemas.json;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.io.Source;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** What the JSON tests share. */
final class Fixtures {
    static final RowType ITEM = RowType.of(Field.required("id", Scalar.INT64), Field.optional("name", Scalar.TEXT));

    private Fixtures() {}

    /** Lets tests write JSON with apostrophes for quotes. */
    static String json(String text) {
        return text.replace('\'', '"');
    }

    static List<List<Object>> read(String text, RowType type) {
        return read(Json.text(json(text)), type);
    }

    static List<List<Object>> read(Source source, RowType type) {
        return Flow.read(source, type).toList().stream().map(Row::values).toList();
    }

    static Object one(String value, Field field) {
        return read("{'" + field.column() + "':" + value + "}", RowType.of(field))
                .get(0)
                .get(0);
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static Json inBlocksOf(int bytes, Json json) {
        return json.with(settings -> settings.blockBytes = bytes);
    }

    /** The good rows of a read, and the messages of the others. */
    record Outcome(List<List<Object>> rows, List<String> rejected) {}

    static Outcome sift(Source source, RowType type, Path folder) {
        String rejects = folder.resolve("rejects.jsonl").toString();
        List<Row> rows = Job.create().rejects(rejects).rejectBudget(100_000).toList(Flow.read(source, type));
        RowType fault = RowType.of(
                Field.optional("line", Scalar.INT64),
                Field.optional("field", Scalar.TEXT),
                Field.required("rule", Scalar.TEXT));
        return new Outcome(
                rows.stream().map(Row::values).toList(),
                read(Json.file(rejects), fault).stream()
                        .map(row -> row.get(0) + " " + row.get(1) + " " + row.get(2))
                        .toList());
    }
}
