package dev.schemas.excel;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.Origin;
import dev.schemas.error.RawRow;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.io.ScanRequest;
import dev.schemas.text.Spelling;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a reject file keeps of a row, and the reading of such a row again. The row is a JSON object of its cells. Texts,
 * numbers and booleans are JSON's own, and any other cell is an object such as <code>{"moment":"2024-05-01"}</code>.
 */
final class RawRows implements RawRowDecoder {
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

    private final String source;
    private final String layoutText;
    private final RowType declared;
    private final List<String> names = new ArrayList<>();
    private final BlockDecoder decoder;

    RawRows(String source, String layoutText, ScanRequest request) throws IOException {
        JsonNode layout = JSON.readTree(layoutText);
        this.source = source;
        this.layoutText = layoutText;
        this.declared = request.rowType();
        layout.path("columns").forEach(name -> names.add(name.asText()));
        Settings settings = new Settings();
        settings.nullValues =
                layout.path("nullValues").valueStream().map(JsonNode::asText).toList();
        try {
            settings.zone = layout.has("zone") ? ZoneId.of(layout.path("zone").asText()) : null;
        } catch (DateTimeException e) {
            throw new DataException(source + ": the zone in the layout of a reject is unknown", e);
        }
        this.decoder = new BlockDecoder(
                source,
                names,
                List.of(),
                settings,
                request,
                (column, field) -> () -> named(
                                Spelling.values(),
                                layout.path("spellings").path(names.get(column)).asText())
                        .orElse(Spelling.UNKNOWN));
    }

    static RawRow of(Cells block, int row, List<String> names, Settings settings, Map<String, Spelling> spellings) {
        ObjectNode cells = JSON.createObjectNode();
        for (int cell = block.first(row); cell < block.first(row + 1); cell++) {
            int column = block.column(cell);
            String name = column < names.size() ? names.get(column) : "column_" + (column + 1);
            String text = block.string(cell);
            Kind kind = block.kind(cell);
            if (kind == Kind.TEXT) {
                cells.put(name, text);
            } else if (kind == Kind.BOOLEAN) {
                cells.put(name, Boolean.parseBoolean(text));
            } else if (kind == Kind.NUMBER && text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")) {
                cells.put(name, new BigDecimal(text));
            } else {
                cells.putObject(name).put(kind.name().toLowerCase(Locale.ROOT), text);
            }
        }
        ObjectNode layout = JSON.createObjectNode();
        names.forEach(layout.putArray("columns")::add);
        settings.nullValues.forEach(
                text -> layout.withArrayProperty("nullValues").add(text));
        if (settings.zone != null) {
            layout.put("zone", settings.zone.getId());
        }
        spellings.forEach((name, spelling) -> {
            if (spelling != Spelling.PLAIN) {
                layout.withObjectProperty("spellings").put(name, spelling.name());
            }
        });
        return new RawRow(cells.toString(), "xlsx", layout.toString());
    }

    @Override
    public Batch decode(String text, Rejects rejects) {
        Cells row = parse(text);
        if (row == null) {
            Origin origin = new Origin(source, Origin.Unit.ROW, 1);
            rejects.add(
                    0,
                    new BadRow(
                            origin,
                            null,
                            null,
                            "the row is not a JSON object of cells",
                            null,
                            new RawRow(text, "xlsx", layoutText)));
            return Batch.concat(declared, List.of());
        }
        return decoder.decode(row, rejects);
    }

    private @Nullable Cells parse(String text) {
        JsonNode cells;
        try {
            cells = JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return null;
        }
        Cells row = new Cells();
        for (int column = 0; column < names.size(); column++) {
            JsonNode cell = cells.path(names.get(column));
            if (cell.isContainerNode()) {
                String key =
                        cell.size() == 1 && cell.isObject() ? cell.fieldNames().next() : "";
                Kind kind = named(Kind.values(), key).orElse(null);
                if (kind == null || (cell.path(key).asText().isEmpty() && kind != Kind.UNCALCULATED)) {
                    return null;
                }
                row.text.append(cell.path(key).asText());
                row.endCell(column, kind);
            } else if (!cell.isMissingNode() && !cell.isNull()) {
                int start = row.text.length();
                row.text.append(cell.isBoolean() ? cell.asText().toUpperCase(Locale.ROOT) : cell.asText());
                row.endCell(
                        column,
                        cell.isNumber()
                                ? Numbers.tidy(row.text, start, 0)
                                : cell.isBoolean() ? Kind.BOOLEAN : Kind.TEXT);
            }
        }
        row.endRow(1);
        return cells.isObject() ? row : null;
    }

    private static <E extends Enum<E>> Optional<E> named(E[] constants, String name) {
        return Arrays.stream(constants)
                .filter(constant -> constant.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
