package dev.schemas.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;

/** Writes a schema document, leaving out what the reader assumes. */
final class DocumentWriter {
    private static final JsonFactory JSON = new JsonFactory();

    private final JsonGenerator out;

    private DocumentWriter(JsonGenerator out) {
        this.out = out;
    }

    static String write(TableSchema table) {
        StringWriter text = new StringWriter();
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators =
                Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
        try (JsonGenerator out = JSON.createGenerator(text)) {
            out.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            out.writeStartObject();
            out.writeNumberField("version", SchemaDocument.VERSION);
            out.writeStringField("table", table.name());
            flag(out, "union", table.rowType().isUnion());
            new DocumentWriter(out).fields(table.rowType());
            out.writeEndObject();
        } catch (IOException e) {
            throw new ValidationException("the schema of " + table.name() + " cannot be written: " + e.getMessage(), e);
        }
        return text + "\n";
    }

    private void fields(RowType row) throws IOException {
        String owner = row.size() == 0 ? null : row.field(0).owner();
        if (owner != null && row.fields().stream().allMatch(field -> owner.equals(field.owner()))) {
            out.writeStringField("record", owner);
        }
        out.writeArrayFieldStart("fields");
        for (Field field : row.fields()) {
            out.writeStartObject();
            out.writeStringField("name", field.name());
            if (!field.column().equals(field.name())) {
                out.writeStringField("column", field.column());
            }
            type(field.type(), field.nullable());
            for (Trait trait : field.traits()) {
                trait(trait);
            }
            out.writeEndObject();
        }
        out.writeEndArray();
    }

    private void type(Type type, boolean nullable) throws IOException {
        out.writeStringField("type", TypeNames.of(type));
        flag(out, "nullable", nullable);
        if (type instanceof DecimalType decimal) {
            out.writeNumberField("precision", decimal.precision());
            out.writeNumberField("scale", decimal.scale());
        } else if (type instanceof TimeType time) {
            out.writeNumberField("digits", time.digits());
        } else if (type instanceof EnumType choices) {
            out.writeStringField("enum", choices.name());
            strings("symbols", choices.symbols());
        } else if (type instanceof ListType list) {
            member("elements", list.element(), list.elementNullable());
        } else if (type instanceof MapType map) {
            member("keys", map.key(), false);
            member("values", map.value(), map.valueNullable());
        } else if (type instanceof RowType row) {
            fields(row);
        }
    }

    private void member(String name, Type type, boolean nullable) throws IOException {
        out.writeObjectFieldStart(name);
        type(type, nullable);
        out.writeEndObject();
    }

    private void trait(Trait trait) throws IOException {
        flag(out, "key", trait instanceof Trait.Key);
        flag(out, "partition", trait instanceof Trait.Partition);
        flag(out, "truncate", trait instanceof Trait.Truncate);
        flag(out, "sensitive", trait instanceof Trait.Sensitive);
        flag(out, "notEmpty", trait instanceof Trait.NotEmpty);
        flag(out, "unique", trait instanceof Trait.Unique);
        if (trait instanceof Trait.Default given) {
            out.writeStringField("default", given.literal());
        } else if (trait instanceof Trait.ComputedDefault computed) {
            out.writeStringField("defaultMethod", computed.method());
        } else if (trait instanceof Trait.Format format) {
            out.writeStringField("format", format.pattern());
        } else if (trait instanceof Trait.Rounding rounding) {
            out.writeStringField("rounding", TypeNames.lower(rounding.mode()));
        } else if (trait instanceof Trait.Comment comment) {
            out.writeStringField("comment", comment.text());
        } else if (trait instanceof Trait.RenamedFrom renamed) {
            strings("renamedFrom", renamed.columns());
        } else if (trait instanceof Trait.Min min) {
            out.writeNumberField("min", min.value());
        } else if (trait instanceof Trait.Max max) {
            out.writeNumberField("max", max.value());
        } else if (trait instanceof Trait.Matches matches) {
            out.writeStringField("pattern", matches.regex());
        } else if (trait instanceof Trait.Length length) {
            out.writeObjectFieldStart("length");
            out.writeNumberField("min", length.min());
            if (length.max() != Integer.MAX_VALUE) {
                out.writeNumberField("max", length.max());
            }
            out.writeEndObject();
        }
    }

    private void strings(String name, List<String> values) throws IOException {
        out.writeFieldName(name);
        out.writeArray(values.toArray(String[]::new), 0, values.size());
    }

    private static void flag(JsonGenerator out, String name, boolean set) throws IOException {
        if (set) {
            out.writeBooleanField(name, true);
        }
    }
}
