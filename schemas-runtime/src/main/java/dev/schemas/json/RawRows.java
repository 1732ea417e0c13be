package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.bind.StoredRows;
import dev.schemas.document.SchemaDocument;
import dev.schemas.error.DataException;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a reject file keeps of how a row of JSON was read, and the reading of such a row again. */
final class RawRows {
    private RawRows() {}

    static String layoutOf(Settings settings) {
        ObjectNode layout = JsonNodeFactory.instance.objectNode();
        if (settings.typeKey != null) {
            layout.put("typeKey", settings.typeKey);
        }
        if (settings.maxDepth != new Settings().maxDepth) {
            layout.put("maxDepth", settings.maxDepth);
        }
        return layout.toString();
    }

    static RawRowDecoder decoder(String source, String layoutText, ScanRequest request) throws IOException {
        JsonNode layout = new ObjectMapper().readTree(layoutText);
        Settings settings = new Settings().with(copy -> {
            copy.typeKey = layout.path("typeKey").textValue();
            copy.maxDepth = Math.min(Json.DEEPEST, layout.path("maxDepth").asInt(copy.maxDepth));
        });
        RowType spelt = layout.has(StoredRows.SCHEMA)
                ? withDeclared(
                        source,
                        SchemaDocument.read(layout.get(StoredRows.SCHEMA).toString())
                                .rowType(),
                        request.rowType())
                : request.rowType();
        BatchDecoder decoder = new BatchDecoder(source, settings, spelt, request, layoutText);
        return (text, rejects) -> {
            Block block = cut(source, text.strip());
            return decoder.decode(block, 0, block.count(), block.origins(0), rejects);
        };
    }

    /** Keeps secret what the declared fields do, and adds those that were not stored, so that a key can supply them. */
    private static RowType withDeclared(String source, RowType stored, RowType declared) {
        ColumnMatch match = ColumnMatch.of(source, stored.columns(), declared);
        List<Field> fields = new ArrayList<>(stored.fields());
        for (int i = 0; i < declared.size(); i++) {
            int column = match.columnOf(i);
            if (column < 0) {
                fields.add(declared.field(i));
            } else if (BatchDecoder.hasSecrets(RowType.of(declared.field(i)))) {
                fields.set(column, fields.get(column).with(new Trait.Sensitive()));
            }
        }
        return new RowType(fields);
    }

    private static Block cut(String source, String text) {
        Block block = new Block(source, 1, 0);
        byte[] data = text.getBytes(UTF_8);
        try {
            new BracketCutter(source).cut(data, data.length, true, block);
        } catch (DataException stillDamaged) {
            block.truncate(0);
        }
        if (block.count() == 0) {
            // As one row, it is rejected with the reason.
            data = text.getBytes(UTF_8);
            block.add(0, data.length, 1);
        }
        block.hold(data);
        return block;
    }
}
