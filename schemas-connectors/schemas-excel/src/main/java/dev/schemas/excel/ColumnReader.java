package dev.schemas.excel;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.text.CellRules;
import dev.schemas.text.Slices;
import dev.schemas.text.Spelling;
import dev.schemas.text.SpellingEvidence;
import dev.schemas.text.TextParser;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts the cells of one column. Text follows the field's pattern and the column's spelling; other cells need neither. */
final class ColumnReader {
    static final String SAMPLED_REMEDY =
            "; the schema was inferred from the first rows, so say Excel.file(location).inferFromAllRows() or give a schema";

    private final Field field;
    private final Type type;
    private final Settings settings;
    private final TextParser ofValues;
    private final TextParser ofText;
    private final boolean sampled;

    /** Whether a number cell is read as if it were text, as 20240501 is by the pattern of a date. */
    private final boolean numbersAreText;

    private volatile @Nullable Spelling spelling;

    ColumnReader(Field field, Settings settings, Supplier<Spelling> search) {
        this.field = field;
        this.type = field.type();
        this.settings = settings;
        this.sampled = field.has(Trait.Sampled.class);
        this.numbersAreText = !type.isNumeric() && field.has(Trait.Format.class);
        this.ofValues = TextParser.of(field.without(Trait.Format.class));
        Spelling given = !SpellingEvidence.mattersFor(field)
                ? Spelling.PLAIN
                : type.isNumeric() ? settings.numbers : settings.dates;
        this.spelling = given;
        this.ofText =
                given != null ? TextParser.ofCells(field, given) : TextParser.ofCells(field, () -> settle(search));
    }

    /** Refuses a field that no cell can hold, or whose pattern does not suit it. */
    static void checkFitsCell(String where, Field field) {
        if (field.type().isNested()) {
            throw new ValidationException(
                    where + ": " + field.label() + " is " + field.type()
                            + ", which a cell cannot hold; use its members as fields of their own, or a format with nesting such as Parquet");
        }
        if (field.has(Trait.Format.class)) {
            TextParser.of(field);
        }
    }

    static boolean isNull(Cells block, int cell, Settings settings) {
        return !settings.nullValues.isEmpty()
                && (block.kind(cell) == Kind.TEXT || block.kind(cell) == Kind.ERROR || block.kind(cell) == Kind.NUMBER)
                && settings.nullValues.contains(block.string(cell).strip());
    }

    Field field() {
        return field;
    }

    /** Returns the spelling of the column's text, or null while no cell has depended on it. */
    @Nullable
    Spelling spelling() {
        return spelling;
    }

    /** Reads the cell that {@code cells} gives for each row. Cells that must be spelt anew grow the block's text. */
    Vector read(Cells block, int[] cells, Faults faults) {
        int size = cells.length;
        Pick values = new Pick(size);
        Pick texts = CellRules.isText(type) ? values : new Pick(size);
        boolean blankIsText = CellRules.readsEmptyAsText(field) && !settings.nullValues.contains("");
        for (int row = 0; row < size; row++) {
            int cell = cells[row];
            if (cell < 0 || isNull(block, cell, settings)) {
                if (cell < 0 && blankIsText) {
                    texts.take(row, 0, 0);
                }
                continue;
            }
            Kind kind = block.kind(cell);
            Pick pick = kind == Kind.TEXT || (numbersAreText && (kind == Kind.NUMBER || kind == Kind.LONG_NUMBER))
                    ? texts
                    : values;
            if (kind == Kind.NUMBER && !numbersAreText && (type == Scalar.DATE || type instanceof TimeType)) {
                faults.report(
                        row,
                        block.string(cell),
                        "is a plain number; format the cell as a date or time, or give the pattern of its digits in @Format");
                continue;
            }
            if (standsAsItIs(block, cell, kind)) {
                pick.take(row, block.start(cell), block.end(cell));
                continue;
            }
            try {
                int start = block.text.length();
                block.text.append(respell(kind, block.string(cell)));
                pick.take(row, start, block.text.length());
            } catch (Misfit misfit) {
                faults.report(row, misfit);
            }
        }
        return parse(block.text.data(), values, texts, sampled && type != Scalar.TEXT ? withRemedy(faults) : faults);
    }

    private boolean standsAsItIs(Cells block, int cell, Kind kind) {
        return switch (kind) {
            case TEXT, NUMBER, BOOLEAN -> true;
            case LONG_NUMBER -> type.isFloating();
            case MOMENT ->
                Serials.needsZone(type)
                        ? block.text.data()[block.end(cell) - 1] == 'Z'
                        : type != Scalar.DURATION && type != Scalar.YEAR_MONTH;
            default -> false;
        };
    }

    private String respell(Kind kind, String text) {
        String fault = kind.fault();
        if (fault != null) {
            throw new Misfit(text.isEmpty() ? null : text, fault);
        }
        if (kind == Kind.LONG_NUMBER) {
            return sampled && type == Scalar.TEXT ? Numbers.natural(text) : Numbers.exact(text, type);
        }
        return Serials.adapt(text, type, settings.zone);
    }

    private Vector parse(byte[] data, Pick values, Pick texts, Faults faults) {
        if (texts.count == 0) {
            return ofValues.parse(values.slices(data), faults);
        }
        Vector fromText = ofText.parse(texts.slices(data), faults);
        if (sampled) {
            TypeInference.checkUnchanged(type, texts.slices(data), faults);
        }
        if (values == texts || values.count == 0) {
            return fromText;
        }
        int size = fromText.size();
        int[] picks = IntStream.range(0, size)
                .map(row -> values.left[row] ? row : size + row)
                .toArray();
        return VectorBuilder.concat(type, List.of(fromText, ofValues.parse(values.slices(data), faults)))
                .gather(picks, size);
    }

    private Spelling settle(Supplier<Spelling> search) {
        Spelling known = spelling;
        if (known == null) {
            known = search.get();
            spelling = known;
        }
        return known;
    }

    private static Faults withRemedy(Faults faults) {
        return (row, column, value, rule, cause) -> faults.report(row, column, value, rule + SAMPLED_REMEDY, cause);
    }

    /** The cells that one parser takes. To it, the rows that are left are null. */
    private static final class Pick {
        final int[] starts;
        final int[] ends;
        final boolean[] left;
        int count;

        Pick(int size) {
            starts = new int[size];
            ends = new int[size];
            left = new boolean[size];
            Arrays.fill(left, true);
        }

        void take(int row, int start, int end) {
            starts[row] = start;
            ends[row] = end;
            left[row] = false;
            count++;
        }

        Slices slices(byte[] data) {
            return new Slices(data, starts, ends, left.length, count == left.length ? null : left);
        }
    }
}
