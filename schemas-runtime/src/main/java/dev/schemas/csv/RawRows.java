package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.Origin;
import dev.schemas.error.RawRow;
import dev.schemas.file.DataFile;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.io.ScanRequest;
import dev.schemas.text.Spelling;
import dev.schemas.text.SpellingEvidence;
import dev.schemas.type.RowType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What a reject file keeps of how a row of CSV was read, and the reading of such a row again. */
final class RawRows implements RawRowDecoder {
    private final CsvFile file;
    private final RowType declared;
    private final String layout;
    private final BatchDecoder decoder;
    private final Block block = new Block();
    private final Rows rows;
    private final Cells cells;

    RawRows(String source, String layoutText, ScanRequest request) throws IOException {
        JsonNode layout = new ObjectMapper().readTree(layoutText);
        Settings settings = settingsOf(layout);
        settings.check(source);
        this.file = new CsvFile(new DataFile(source), settings, texts(layout.path("columns")), null, 0, 0, 1, 0);
        this.declared = request.rowType();
        this.layout = layoutText;
        Binding binding = Columns.bind(file, request);
        List<CellColumn> columns = Columns.of(file, declared, binding).stream()
                .map(column -> column.spelling() != null ? column : column.spelt(spellingOf(column, layout, settings)))
                .toList();
        this.decoder = new BatchDecoder(file, binding, columns, new Spellings(file, columns));
        this.rows = new Rows(file.file(), settings);
        this.cells = new Cells(settings, rows);
    }

    /** Describes a file's header and options, and the spellings that are settled, by the names of their columns. */
    static String layoutOf(CsvFile file, Map<String, Spelling> spellings) {
        Settings settings = file.settings();
        ObjectNode layout = JsonNodeFactory.instance.objectNode();
        file.columns().forEach(layout.putArray("columns")::add);
        putMark(layout, "delimiter", settings.delimiterOrUsual());
        putMark(layout, "quote", settings.quote);
        putMark(layout, "escape", settings.escape);
        putMark(layout, "listSeparator", settings.listSeparator);
        settings.nullValues.forEach(
                text -> layout.withArrayProperty("nullValues").add(text));
        if (settings.trim) {
            layout.put("trim", true);
        }
        spellings.forEach(
                (name, spelling) -> layout.withObjectProperty("spellings").put(name, spelling.name()));
        return layout.toString();
    }

    @Override
    public Batch decode(String text, Rejects rejects) {
        byte[] bytes = (text.endsWith("\n") ? text : text + "\n").getBytes(UTF_8);
        BlockReader reader =
                new BlockReader(file.file(), new ByteArrayInputStream(bytes), 1, file.settings(), bytes.length + 2);
        if (!closesItsQuotes(reader)) {
            Origin origin = new Origin(file.where(), Origin.Unit.LINE, 1);
            String rule = "the row has a quote that is never closed, or ends in an escape character";
            rejects.add(0, new BadRow(origin, null, null, rule, null, new RawRow(text, "csv", layout)));
            return Batch.concat(declared, List.of());
        }
        rows.index(block, file.columns().size());
        return decoder.decode(rows, cells, 0, rows.count(), rejects);
    }

    private boolean closesItsQuotes(BlockReader reader) {
        try {
            return reader.next(block) && reader.isAtEnd();
        } catch (DataException notClosed) {
            return false;
        }
    }

    private static Settings settingsOf(JsonNode layout) {
        return new Settings().with(copy -> {
            copy.delimiter = mark(layout, "delimiter");
            copy.quote = mark(layout, "quote");
            copy.escape = mark(layout, "escape");
            copy.listSeparator = mark(layout, "listSeparator");
            copy.nullValues = texts(layout.path("nullValues"));
            copy.trim = layout.path("trim").asBoolean();
            // The row is in the reject file for a reason, so it is neither skipped nor held to the limits again.
            copy.keepEmptyRows = true;
            copy.maxCellBytes = Integer.MAX_VALUE;
            copy.maxColumns = Integer.MAX_VALUE;
        });
    }

    private static Spelling spellingOf(CellColumn column, JsonNode layout, Settings settings) {
        String name = layout.path("spellings").path(column.name()).asText();
        return Arrays.stream(Spelling.values())
                .filter(spelling -> spelling.name().equals(name))
                .findFirst()
                .orElseGet(() -> new SpellingEvidence(column.valueField().type(), settings.pointIsPlain()).spelling());
    }

    private static void putMark(ObjectNode layout, String name, int mark) {
        if (mark != Settings.NONE) {
            layout.put(name, String.valueOf((char) mark));
        }
    }

    private static int mark(JsonNode layout, String name) {
        return layout.path(name).asText().chars().findFirst().orElse(Settings.NONE);
    }

    private static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(element -> texts.add(element.asText()));
        return texts;
    }
}
