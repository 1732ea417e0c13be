package dev.schemas.bind;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.schemas.batch.Batch;
import dev.schemas.document.SchemaDocument;
import dev.schemas.error.BadRow;
import dev.schemas.error.RawRow;
import dev.schemas.text.JsonPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spells rows that have no text of their own as JSON, for the reject file. The layout holds their types, so that a
 * mended row goes through the same conversions as it did at first. Safe on any thread.
 */
public final class StoredRows {
    /** The key of the layout under which the schema document stands. */
    public static final String SCHEMA = "schema";

    private final RowType given;
    private @Nullable Form form;

    /** Apart, so that Jackson's mapper is loaded only when a row is bad. */
    private static final class Mapper {
        static final ObjectMapper JSON = new ObjectMapper();
    }

    private record Form(RowType type, JsonPrinter printer, String layout) {
        RawRow spell(List<Vector> columns, int row) {
            return new RawRow(printer.print(columns, row, (at, column, value, rule, cause) -> {}), "json", layout);
        }
    }

    /** Costs nothing until the first row is spelt. */
    public StoredRows(RowType rowType) {
        this.given = rowType;
    }

    /** Spells one row of a batch, whose first columns are those of the type. */
    public RawRow rawRow(Batch batch, int row) {
        return form().spell(batch.columns().subList(0, given.size()), row);
    }

    /** Does the same for a row that a reader may have left a null in, where it met a value that no vector can hold. */
    RawRow rawRow(Batch batch, int row, BadRow fault) {
        int column = fault.column() == null ? -1 : given.columns().indexOf(fault.column());
        if (column < 0 || fault.value() == null || !batch.column(column).isNull(row) || given.isUnion()) {
            return rawRow(batch, row);
        }
        List<Field> fields = new ArrayList<>(form().type().fields());
        fields.set(column, fields.get(column).withType(Scalar.TEXT));
        List<Vector> columns = new ArrayList<>(batch.columns());
        BytesBuilder value = new BytesBuilder(1);
        value.append(fault.value().getBytes(UTF_8));
        columns.set(column, new ConstantVector(batch.size(), value.build()));
        RowType withText = new RowType(fields);
        return new Form(withText, JsonPrinter.of(withText), form().layout()).spell(columns, row);
    }

    private synchronized Form form() {
        if (form == null) {
            RowType type = (RowType) plain(given);
            try {
                JsonNode document = Mapper.JSON.readTree(SchemaDocument.write(new TableSchema("row", type)));
                form = new Form(
                        type,
                        JsonPrinter.of(type),
                        Mapper.JSON.createObjectNode().set(SCHEMA, document).toString());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return form;
    }

    /** Drops all rules and patterns, and tells apart the columns of one name that a join leaves. */
    private static Type plain(Type type) {
        if (type instanceof ListType list) {
            return new ListType(plain(list.element()), list.elementNullable());
        }
        if (type instanceof MapType map) {
            return new MapType(plain(map.key()), plain(map.value()), map.valueNullable());
        }
        if (!(type instanceof RowType row)) {
            return type;
        }
        Set<String> names = new HashSet<>();
        return row.map(field -> {
            String name = field.column();
            for (int i = 1; !names.add(name); i++) {
                name = i == 1 ? field.label() : field.label() + " " + i;
            }
            Field bare = Field.required(name, plain(field.type())).withNullable(field.nullable());
            return field.has(Trait.Case.class) ? bare.with(new Trait.Case()) : bare;
        });
    }
}
