package dev.schemas.json;

import dev.schemas.fuzz.Input;
import dev.schemas.fuzz.Rows;
import dev.schemas.fuzz.Samples;
import dev.schemas.fuzz.Target;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** JSON in each layout, with a schema or without. It is in this package to make the blocks small. */
public final class JsonTarget implements Target {
    private static final List<UnaryOperator<Json>> LAYOUTS =
            List.of(json -> json, Json::lines, Json::array, Json::document);
    private static final List<Integer> BLOCK_BYTES = List.of(16, 23, 64, 200, 8192);

    private final List<List<Samples.Column>> tables = Samples.tables(Samples.ALL, 4);
    private final List<RowType> schemas = new ArrayList<>();
    private final Path file;

    public JsonTarget(Path folder) {
        file = folder.resolve("in.json");
        tables.forEach(table -> schemas.add(Samples.rowType(table)));
        schemas.add(null);
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (int table = 0; table < tables.size(); table++) {
            int layout = table % LAYOUTS.size();
            Json json = LAYOUTS.get(layout).apply(Json.file(file));
            byte[] text = Samples.written(Samples.rows(tables.get(table), layout == 3 ? 1 : 3), json, file);
            seeds.add(Input.of(text, layout, table, table));
            seeds.add(Input.of(text, 0, tables.size(), table));
        }
        return seeds;
    }

    @Override
    public void parse(byte[] bytes) throws IOException {
        Input input = new Input(bytes);
        Json json = input.pick(LAYOUTS).apply(Json.file(file));
        RowType schema = input.pick(schemas);
        int blockBytes = input.pick(BLOCK_BYTES);
        Input.save(file, input.rest());
        Rows.of(json.with(settings -> settings.blockBytes = blockBytes), schema);
    }
}
