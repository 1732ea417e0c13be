package dev.schemas.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.FormatWriter;
import dev.schemas.text.JsonForms;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** Writes one element for each row, on a line of its own. Batches are spelt in parallel. */
final class XmlWriter implements FormatWriter<XmlWriter.Prepared> {
    private final OutputStream out;
    private final RowType rowType;
    private final List<String> path;

    /** The bytes of a batch, or the first value that could not be written. */
    record Prepared(byte[] bytes, @Nullable BadRow fault) {}

    /** The values of one field in one batch. */
    private interface Column {
        /** Writes a value that is not null into an element that has just been started. */
        void write(XMLStreamWriter xml, int row) throws XMLStreamException;
    }

    XmlWriter(OutputStream out, RowType rowType, Settings settings) throws IOException {
        this.out = out;
        this.rowType = rowType;
        List<String> steps = (settings.element != null ? settings.element : Selector.WRITTEN).steps();
        this.path = (steps.size() > 1 ? steps : List.of("rows", steps.get(0)))
                .stream().map(Name::spell).toList();
        String tags = path.subList(0, path.size() - 1).stream()
                .map(name -> "<" + name + ">")
                .collect(Collectors.joining());
        out.write(("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + tags + "\n").getBytes(UTF_8));
    }

    static void check(String location, RowType rowType, Settings settings) {
        if (settings.element != null
                && settings.element.steps().stream().anyMatch(step -> step.equals("*") || step.contains(":"))) {
            throw new ValidationException(location + ": an element that is written needs a plain name, not "
                    + Messages.quote(settings.element.toString()));
        }
        if (settings.charset != null && !settings.charset.equals(UTF_8.name())) {
            throw new ValidationException(location + ": XML is always written as UTF-8; leave out the charset option");
        }
        if (rowType.anyField(field -> field.column().isEmpty())) {
            throw new ValidationException(
                    location + ": a column has an empty name, which no element can have; rename it");
        }
    }

    @Override
    public Prepared prepare(Batch batch) {
        BatchFaults faults = new BatchFaults(batch.origins());
        Column rows = record(rowType, batch.columns(), faults);
        String name = path.get(path.size() - 1);
        byte[] bytes = Markup.bytesOf(batch.size() * 24 * Math.min(32, rowType.size() + 1), xml -> {
            for (int row = 0; row < batch.size(); row++) {
                xml.writeStartElement(name);
                rows.write(xml, row);
                xml.writeEndElement();
                xml.writeCharacters("\n");
            }
        });
        return new Prepared(bytes, faults.byRow().values().stream().findFirst().orElse(null));
    }

    @Override
    public void append(Prepared batch) throws IOException {
        if (batch.fault() != null) {
            throw new DataException(batch.fault());
        }
        out.write(batch.bytes());
    }

    @Override
    public void finish() throws IOException {
        for (int i = path.size() - 2; i >= 0; i--) {
            out.write(("</" + path.get(i) + ">").getBytes(UTF_8));
        }
        out.write('\n');
    }

    private static Column column(Field field, Vector values, Faults faults) {
        if (field.type() instanceof RowType row) {
            boolean empty = field.has(Trait.Case.class) && JsonForms.isEmptyCase(field);
            return empty ? (xml, at) -> {} : record(row, values.asStructs().children(), faults);
        }
        if (field.type().isNested()) {
            return list(field, field.type() instanceof MapType ? values.asMaps().entries() : values.asLists(), faults);
        }
        BytesVector text = TextPrinter.of(field).print(values);
        return (xml, row) -> Markup.writeText(xml, text.string(row));
    }

    /** Attributes must come first. */
    private static Column record(RowType type, List<Vector> values, Faults faults) {
        Column[] members = IntStream.range(0, type.size())
                .boxed()
                .sorted(Comparator.comparing(i -> !isAttribute(type.field(i))))
                .map(i -> member(type.field(i), values.get(i), faults.in(type.field(i))))
                .toArray(Column[]::new);
        return (xml, row) -> {
            for (Column member : members) {
                member.write(xml, row);
            }
        };
    }

    private static Column member(Field field, Vector values, Faults faults) {
        if (isAttribute(field)) {
            return attribute(field, values, faults);
        }
        String name = Name.spell(field.column());
        Column content = column(field, values, faults);
        // An element that is left out would read as the default.
        boolean marksNull = field.hasDefault();
        return (xml, row) -> {
            if (marksNull || !values.isNull(row)) {
                element(xml, name, values, content, row);
            }
        };
    }

    private static Column attribute(Field field, Vector values, Faults faults) {
        String name = Name.spell(field.column().substring(1));
        BytesVector text = TextPrinter.of(field).print(values);
        return (xml, row) -> {
            if (text.isNull(row)) {
                return;
            }
            String value = text.string(row);
            if (Markup.needsEscapes(value)) {
                faults.report(
                        row,
                        value,
                        "has a control character, which no attribute can hold; write the field as an element");
            } else {
                xml.writeAttribute(name, value);
            }
        };
    }

    private static Column list(Field field, ListVector lists, Faults faults) {
        Field item = ListReader.itemOf(field);
        String name = field.type() instanceof MapType ? "entry" : itemName(item.type());
        Column content = column(item, lists.elements(), faults.inElements(lists.offsets(), lists.size()));
        return (xml, row) -> {
            for (int i = lists.offsets()[row]; i < lists.offsets()[row + 1]; i++) {
                element(xml, name, lists.elements(), content, i);
            }
        };
    }

    /** Returns a name that no field of the list's records has, or the list would read as one of them. */
    private static String itemName(Type type) {
        String name = Markup.ITEM;
        for (int i = 2;
                type instanceof RowType record
                        && new Members(record).of(new Name(0, "", name, false)).field() >= 0;
                i++) {
            name = Markup.ITEM + i;
        }
        return name;
    }

    private static void element(XMLStreamWriter xml, String name, Vector values, Column content, int row)
            throws XMLStreamException {
        xml.writeStartElement(name);
        if (values.isNull(row)) {
            Markup.writeNil(xml);
        } else {
            content.write(xml, row);
        }
        xml.writeEndElement();
    }

    private static boolean isAttribute(Field field) {
        return field.column().length() > 1
                && field.column().startsWith("@")
                && !field.type().isNested();
    }
}
