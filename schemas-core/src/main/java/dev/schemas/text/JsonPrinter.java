package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Faults;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Spells rows as JSON objects, each on one line, with sensitive values as they are. Immutable and safe on any thread;
 * making one is not free, so keep it.
 */
public final class JsonPrinter {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final @Nullable String typeKey;
    private final boolean omitNulls;
    private final Strings strings;
    private final Printer root;

    /** The values of one vector, ready to be written. */
    @FunctionalInterface
    public interface Prepared {
        void write(int row, JsonOutput out);
    }

    @FunctionalInterface
    private interface Printer {
        Prepared prepare(Vector values, Faults faults);
    }

    /** Chooses the types whose values are written as strings, and spells them. */
    @FunctionalInterface
    public interface Strings {
        /** Returns null to leave a type, which is not nested, to its usual spelling. */
        @Nullable
        Function<Vector, BytesVector> spelling(Type type);
    }

    private JsonPrinter(Type type, @Nullable String typeKey, boolean omitNulls, Strings strings) {
        this.strings = strings;
        this.typeKey = typeKey;
        this.omitNulls = omitNulls;
        this.root = printerOf(Field.required("row", type));
    }

    /** Returns the printer that writes every key. */
    public static JsonPrinter of(RowType type) {
        return of(type, null, false);
    }

    /**
     * Returns a printer.
     *
     * @param typeKey the key that names a union's case, or null for the usual one
     * @param omitNulls whether to leave out the keys of nulls, where a reader would not then take a default
     * @throws dev.schemas.error.ValidationException if a pattern does not suit its field, or a case has a field named {@code typeKey}
     */
    public static JsonPrinter of(RowType type, @Nullable String typeKey, boolean omitNulls) {
        return new JsonPrinter(type, typeKey, omitNulls, leaf -> null);
    }

    /** Spells each value of one column by itself. A null stays null. */
    public static BytesVector column(Type type, Vector values, Strings strings, Faults faults) {
        Prepared prepared = new JsonPrinter(type, null, false, strings).root.prepare(values, faults);
        JsonOutput out = new JsonOutput(64 * values.size());
        int[] offsets = new int[values.size() + 1];
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                prepared.write(row, out);
            }
            offsets[row + 1] = out.length();
        }
        return new BytesVector(
                values.size(), out.bytes(), offsets, values.flat().nulls());
    }

    /** Converts columns to text. A JSON value that is not valid is reported, and written as a string. */
    public Prepared prepare(List<Vector> columns, int size, Faults faults) {
        return root.prepare(new StructVector(size, columns, null), faults);
    }

    /** Spells one row of some columns. */
    public String print(List<Vector> columns, int row, Faults faults) {
        JsonOutput out = new JsonOutput(256);
        prepare(columns.stream().map(column -> column.slice(row, row + 1)).toList(), 1, faults.through(only -> row))
                .write(0, out);
        return out.toString();
    }

    private Printer printerOf(Field field) {
        Type type = field.type();
        if (type instanceof RowType row) {
            return row.isUnion() ? union(row) : object(row, "");
        }
        if (type instanceof ListType list) {
            return array(printerOf(field.member(list.element(), true)));
        }
        if (type instanceof MapType map && map.key().isNested()) {
            Printer entries = array(object(JsonForms.entry(field, map), ""));
            return (values, faults) -> entries.prepare(values.asMaps().entries(), faults);
        }
        return type instanceof MapType map ? map(field, map) : value(field);
    }

    /** The object starts with the members in {@code first}. */
    private Printer object(RowType type, String first) {
        byte[] open = ("{" + first).getBytes(UTF_8);
        int count = type.size();
        byte[][] keys = new byte[count][];
        int[] keyEnds = new int[count];
        boolean[] omitted = new boolean[count];
        Printer[] printers = new Printer[count];
        for (int i = 0; i < count; i++) {
            Field field = type.field(i);
            byte[] key = ("," + quoted(field.column()) + ":").getBytes(UTF_8);
            keyEnds[i] = key.length;
            // With this room, Words.copy takes its quick path.
            keys[i] = Arrays.copyOf(key, key.length + 17);
            omitted[i] = omitNulls && !field.hasDefault();
            printers[i] = printerOf(field);
        }
        return (values, faults) -> {
            StructVector structs = values.asStructs();
            Prepared[] members = new Prepared[count];
            Arrays.setAll(members, i -> printers[i].prepare(structs.child(i), faults.in(type.field(i))));
            return orNull(structs, (row, out) -> {
                out.append(open, 0, open.length);
                int keyStart = first.isEmpty() ? 1 : 0;
                for (int i = 0; i < count; i++) {
                    if (!omitted[i] || !structs.child(i).isNull(row)) {
                        out.append(keys[i], keyStart, keyEnds[i]);
                        members[i].write(row, out);
                        keyStart = 0;
                    }
                }
                out.append('}');
            });
        };
    }

    private Printer union(RowType type) {
        String key = quoted(JsonForms.typeKey(type, typeKey));
        List<Printer> cases = type.fields().stream()
                .map(field -> choice(field, key + ":" + quoted(field.column())))
                .toList();
        return (values, faults) -> {
            StructVector structs = values.asStructs();
            Prepared[] prepared = new Prepared[cases.size()];
            Arrays.setAll(prepared, i -> cases.get(i).prepare(structs.child(i), faults.in(type.field(i))));
            return orNull(structs, (row, out) -> {
                int present = 0;
                while (present < prepared.length - 1 && structs.child(present).isNull(row)) {
                    present++;
                }
                prepared[present].write(row, out);
            });
        };
    }

    private Printer choice(Field field, String first) {
        Printer whole = object((RowType) field.type(), first);
        if (!JsonForms.isEmptyCase(field)) {
            return whole;
        }
        byte[] bare = ("{" + first + "}").getBytes(UTF_8);
        return (values, faults) -> {
            LongVector flags = values.asStructs().child(0).asLongs();
            Prepared withFlag = whole.prepare(values, faults);
            Prepared without = (row, out) -> out.append(bare, 0, bare.length);
            return (row, out) -> (flags.get(row) == 1 ? without : withFlag).write(row, out);
        };
    }

    private static Printer array(Printer element) {
        return (values, faults) -> {
            ListVector lists = values.asLists();
            Prepared elements = element.prepare(lists.elements(), faults.inElements(lists.offsets(), lists.size()));
            return orNull(lists, joined('[', lists.offsets(), elements, ']'));
        };
    }

    private Printer map(Field field, MapType type) {
        TextPrinter key = TextPrinter.of(JsonForms.key(field, type));
        Printer value = printerOf(field.member(type.value(), true));
        return (values, faults) -> {
            MapVector maps = values.asMaps();
            Prepared keys = strings(key.print(maps.keys()), true);
            Prepared members = value.prepare(maps.values(), faults.inElements(maps.offsets(), maps.size()));
            Prepared entries = (entry, out) -> {
                keys.write(entry, out);
                out.append(':');
                members.write(entry, out);
            };
            return orNull(maps, joined('{', maps.offsets(), entries, '}'));
        };
    }

    private Printer value(Field field) {
        Type type = field.type();
        Function<Vector, BytesVector> spelling = strings.spelling(type);
        if (spelling != null) {
            return (values, faults) -> strings(spelling.apply(values), true);
        }
        TextPrinter printer = TextPrinter.of(field);
        boolean patterned = field.has(Trait.Format.class);
        if (type == Scalar.JSON) {
            TextParser check = TextParser.of(field);
            return (values, faults) -> embedded(values.asBytes(), check.parse(values.asBytes(), faults));
        }
        if (patterned || !(type.isNumeric() || type == Scalar.BOOLEAN)) {
            return (values, faults) -> strings(printer.print(values), patterned || type.isTextual());
        }
        return (values, faults) -> {
            BytesVector text = printer.print(values);
            return type.isFloating() ? floating(values.asDoubles(), text) : bare(text);
        };
    }

    private static Prepared bare(BytesVector text) {
        byte[] data = text.data();
        int[] offsets = text.offsets();
        return orNull(text, (row, out) -> out.append(data, offsets[row], offsets[row + 1]));
    }

    /** JSON has no number for NaN and the infinities, so they are strings. */
    private static Prepared floating(DoubleVector values, BytesVector text) {
        Prepared numbers = bare(text);
        for (int i = 0; i < values.size(); i++) {
            if (!Double.isFinite(values.get(i))) {
                Prepared words = strings(text, false);
                return (row, out) -> (Double.isFinite(values.get(row)) ? numbers : words).write(row, out);
            }
        }
        return numbers;
    }

    private static Prepared strings(BytesVector text, boolean anyCharacter) {
        byte[] data = text.data();
        int[] offsets = text.offsets();
        return orNull(
                text,
                anyCharacter && JsonOutput.needsEscapes(data, offsets[0], offsets[text.size()])
                        ? (row, out) -> out.appendString(data, offsets[row], offsets[row + 1])
                        : (row, out) -> out.appendQuoted(data, offsets[row], offsets[row + 1]));
    }

    /** In valid JSON, a line break is only ever white space. */
    private static Prepared embedded(BytesVector text, Vector valid) {
        Prepared invalid = strings(text, true);
        return (row, out) -> {
            if (valid.isNull(row)) {
                invalid.write(row, out);
                return;
            }
            int start = out.length();
            out.append(text.data(), text.offsets()[row], text.offsets()[row + 1]);
            byte[] bytes = out.bytes();
            for (int at = start; at < out.length(); at++) {
                bytes[at] = bytes[at] == '\n' || bytes[at] == '\r' ? (byte) ' ' : bytes[at];
            }
        };
    }

    private static Prepared joined(char open, int[] offsets, Prepared elements, char close) {
        return (row, out) -> {
            out.append(open);
            for (int element = offsets[row]; element < offsets[row + 1]; element++) {
                if (element > offsets[row]) {
                    out.append(',');
                }
                elements.write(element, out);
            }
            out.append(close);
        };
    }

    private static Prepared orNull(Vector values, Prepared present) {
        boolean[] nulls = values.nulls();
        if (nulls == null) {
            return present;
        }
        return (row, out) -> {
            if (nulls[row]) {
                out.append(NULL, 0, NULL.length);
            } else {
                present.write(row, out);
            }
        };
    }

    private static String quoted(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        JsonOutput out = new JsonOutput(bytes.length);
        out.appendString(bytes, 0, bytes.length);
        return out.toString();
    }
}
