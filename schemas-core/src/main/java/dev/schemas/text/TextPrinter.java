package dev.schemas.text;

import dev.schemas.error.Messages;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Converts the values of one field to text that {@link TextParser} reads. Immutable and safe on any thread. */
public final class TextPrinter {
    private final Type type;

    /** Gives, for one thread, the function that spells a value by the field's pattern. */
    private final @Nullable Supplier<Function<Object, String>> pattern;

    private final @Nullable FixedPattern fixed;

    private TextPrinter(Field field) {
        Patterns.checkApplies(field);
        String format = Patterns.of(field);
        this.type = field.type();
        this.pattern = format == null ? null : patternOf(field, format);
        this.fixed = FixedPattern.of(type, format);
    }

    /**
     * Returns the printer that writes plain numbers and ISO dates, or what the field's pattern says.
     *
     * @throws dev.schemas.error.ValidationException if the type is nested, or the pattern does not suit it
     */
    public static TextPrinter of(Field field) {
        return new TextPrinter(field);
    }

    /** Spells one value of any type for a message or a table, or returns null. Sensitive members are hidden. */
    public static @Nullable String show(Type type, Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        Vector value = vector.slice(row, row + 1);
        if (type instanceof ListType list) {
            Vector elements = value.asLists().elements();
            return joined("[", elements.size(), i -> show(list.element(), elements, i), "]");
        }
        if (type instanceof MapType map) {
            MapVector maps = value.asMaps();
            return joined(
                    "{",
                    maps.keys().size(),
                    i -> show(map.key(), maps.keys(), i) + ": " + show(map.value(), maps.values(), i),
                    "}");
        }
        if (type instanceof RowType struct) {
            return joined(
                    "{",
                    struct.size(),
                    i -> member(struct.field(i), value.asStructs().child(i)),
                    "}");
        }
        return of(Field.optional("value", type)).print(value).string(0);
    }

    /** Converts a column. A null stays null. */
    public BytesVector print(Vector values) {
        if (pattern != null) {
            BytesVector placed = fixed == null ? null : fixed.print(values);
            return placed != null ? placed : oneByOne(values, pattern.get());
        }
        if (type.isTextual()) {
            return values.asBytes();
        }
        if (type == Scalar.BINARY) {
            return oneByOne(values, value -> Base64.getEncoder().encodeToString((byte[]) value));
        }
        if (type instanceof DecimalType decimal && decimal.layout() == Layout.WIDE_DECIMAL) {
            WideDecimalVector wide = values.asWideDecimals();
            return decimal.scale() <= DecimalType.MAX_LONG_PRECISION && wide.fitsLongs()
                    ? numbers(new LongVector(wide.size(), wide.low(), wide.nulls()))
                    : oneByOne(values, value -> ((BigDecimal) value).toPlainString());
        }
        return type == Scalar.DURATION ? oneByOne(values, Object::toString) : numbers(values.flat());
    }

    private BytesVector numbers(Vector values) {
        int size = values.size();
        boolean[] nulls = values.nulls();
        int[] offsets = new int[size + 1];
        byte[] out = new byte[Math.min(size, 1 << 20) * (type instanceof TimeType ? 21 : 8) + Spelt.ROOM];
        for (int row = fill(values, 0, out, offsets); row < size; row = fill(values, row, out, offsets)) {
            out = Arrays.copyOf(out, Math.toIntExact(out.length * 3L / 2 + Spelt.ROOM));
        }
        return new BytesVector(size, out, offsets, nulls);
    }

    /** Spells rows until the array is full, and returns the next row. */
    private int fill(Vector values, int from, byte[] out, int[] offsets) {
        int at = offsets[from];
        int row = from;
        for (; row < values.size() && at <= out.length - Spelt.ROOM; row++) {
            if (!values.isNull(row)) {
                at = values instanceof LongVector longs
                        ? spell(longs.get(row), out, at)
                        : Spelt.floating(((DoubleVector) values).get(row), type == Scalar.FLOAT32, out, at);
            }
            offsets[row + 1] = at;
        }
        return row;
    }

    private int spell(long value, byte[] out, int at) {
        if (type instanceof TimeType time) {
            return Spelt.time(time, value, out, at);
        }
        if (type instanceof DecimalType decimal) {
            return Spelt.decimal(value, decimal.scale(), out, at);
        }
        if (type == Scalar.DATE) {
            return Spelt.date(value, out, at);
        }
        return type == Scalar.BOOLEAN ? Spelt.bool(value, out, at) : Spelt.whole(value, out, at);
    }

    private BytesVector oneByOne(Vector values, Function<Object, String> spell) {
        BytesBuilder out = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            Object value = Values.get(type, values, row);
            if (value == null) {
                out.appendNull();
            } else {
                out.append(spell.apply(value));
            }
        }
        return out.build();
    }

    private static Supplier<Function<Object, String>> patternOf(Field field, String format) {
        if (field.type() == Scalar.BOOLEAN) {
            List<String> words = Patterns.booleanWords(field, format);
            return () -> value -> words.get((Boolean) value ? 1 : 0);
        }
        if (field.type().isNumeric()) {
            NumberPattern numbers = NumberPattern.of(field, format);
            return () -> {
                DecimalFormat own = numbers.newFormat();
                return value -> value instanceof Double || value instanceof Float
                        ? floating(own, (Number) value)
                        : own.format(value);
            };
        }
        TimePattern times = new TimePattern(field, format);
        return () -> times::print;
    }

    private static String floating(DecimalFormat format, Number value) {
        return Double.isFinite(value.doubleValue())
                ? format.format(new BigDecimal(value.toString()))
                : value.toString();
    }

    private static String member(Field field, Vector value) {
        return field.column() + ": "
                + (field.has(Trait.Sensitive.class) ? Messages.HIDDEN : show(field.type(), value, 0));
    }

    private static String joined(String open, int count, IntFunction<@Nullable String> part, String close) {
        StringJoiner out = new StringJoiner(", ", open, close);
        for (int i = 0; i < count; i++) {
            out.add(part.apply(i));
        }
        return out.toString();
    }
}
