package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Converts text to the values of one field, by its {@code Format}, {@code Truncate} and {@code Rounding}. Binary values
 * are Base64. Immutable and safe on any thread; making one is not free, so keep it.
 */
public final class TextParser {
    private final ColumnParser parser;
    private final boolean cells;

    private TextParser(Field field, boolean cells, @Nullable Spelling known, Supplier<Spelling> later) {
        Patterns.checkApplies(field);
        this.parser = parserOf(field, known, later);
        this.cells = cells;
    }

    /**
     * Returns the parser that takes plain numbers and ISO dates, or what the field's pattern says.
     *
     * @throws dev.schemas.error.ValidationException if the type is nested, or the pattern does not suit it
     */
    public static TextParser of(Field field) {
        return new TextParser(field, false, Spelling.PLAIN, () -> Spelling.PLAIN);
    }

    /** Returns the parser of a table's cells, which follows the {@link CellRules} and takes people's spellings. */
    public static TextParser ofCells(Field field, Spelling spelling) {
        return new TextParser(field, true, spelling, () -> spelling);
    }

    /** Returns a parser of cells that asks for the spelling only at a value that depends on it. */
    public static TextParser ofCells(Field field, Supplier<Spelling> spelling) {
        return new TextParser(field, true, null, spelling);
    }

    /**
     * Converts one value in its plain or ISO spelling, whatever the field's pattern. {@code []} is the empty list and
     * <code>{}</code> the empty map.
     *
     * @return a flat vector of one value
     * @throws Misfit if the text is no such value
     */
    public static Vector literal(Field field, String text) {
        Type type = field.type();
        if (type instanceof ListType && text.equals("[]")) {
            return Values.toVector(type, List.of(List.of()));
        }
        if (type instanceof MapType && text.equals("{}")) {
            return Values.toVector(type, List.of(Map.of()));
        }
        if (type.isNested()) {
            throw new Misfit(text, "is not a " + type + "; only the empty list [] and the empty map {} can be spelt");
        }
        VectorBuilder out = VectorBuilder.of(type, 1);
        of(field.without(Trait.Format.class)).append(out, text);
        return out.build();
    }

    /** Converts a column. A null stays null, and a value that does not fit is reported and becomes null. */
    public Vector parse(BytesVector text, Faults faults) {
        return parse(Slices.of(text), faults);
    }

    /** Converts a column where it lies. */
    public Vector parse(Slices text, Faults faults) {
        return parser.parse(text, cells, faults);
    }

    /**
     * Converts one value, exactly as it stands, and appends it to a builder of the field's type.
     *
     * @throws Misfit if it does not fit; nothing is appended then
     */
    public void append(VectorBuilder out, byte[] data, int from, int to) {
        try {
            parser.append(out, data, from, to);
        } catch (Misfit misfit) {
            throw new Misfit(new String(data, from, to - from, UTF_8), misfit.rule());
        }
    }

    /** Does the same for a string. */
    public void append(VectorBuilder out, String text) {
        BytesBuilder bytes = new BytesBuilder(1, text.length());
        bytes.append(text);
        append(out, bytes.build().data(), 0, bytes.byteLength());
    }

    private static ColumnParser parserOf(Field field, @Nullable Spelling known, Supplier<Spelling> later) {
        Type type = field.type();
        if (type instanceof EnumType choices) {
            return new EnumParser(choices);
        }
        if (type instanceof TimeType) {
            return new TimeParser(field, new TimeText(field, known, later));
        }
        if (type instanceof DecimalType decimal) {
            DecimalParser decimals = new DecimalParser(field, new NumberText(field, known, later));
            return decimal.layout() == Layout.LONG ? decimals : OtherParser.wideDecimals(decimal, decimals);
        }
        Scalar scalar = (Scalar) type;
        return switch (scalar) {
            case TEXT -> new StringParser();
            case BOOLEAN -> new BooleanParser(field);
            case INT8, INT16, INT32, INT64 -> new IntegerParser(scalar, new NumberText(field, known, later));
            case FLOAT32, FLOAT64 -> new FloatParser(scalar, new NumberText(field, known, later));
            case DATE -> new DateParser(new TimeText(field, known, later));
            case OFFSET_DATE_TIME, YEAR_MONTH -> OtherParser.times(type, new TimeText(field, known, later));
            case CHAR, BINARY, UUID, URI, DURATION, JSON -> OtherParser.of(scalar);
        };
    }
}
