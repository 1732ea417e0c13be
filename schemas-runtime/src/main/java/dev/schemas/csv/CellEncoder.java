package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Faults;
import dev.schemas.text.CellRules;
import dev.schemas.text.Slices;
import dev.schemas.text.Spelling;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.Words;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spells one column's values as cells, quoted where they would otherwise read back as something else. */
final class CellEncoder {
    private static final Pattern FORMULA =
            Pattern.compile("[\t\r\n]|[\\s\\p{Z}\\p{Cc}]*+[-=+@\uFF1D\uFF0B\uFF0D\uFF20]");
    private static final Pattern GROUP_OR_FRACTION = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");
    private static final String PLAIN_CHARACTERS = "0123456789+-.:";

    private final Field field;
    private final Settings settings;
    private final TextPrinter printer;
    private final NullTexts nullTexts;
    private final byte[] nullText;
    private final byte delimiter;
    private final boolean isText;
    private final boolean alwaysQuoted;

    /** Whether no value can need quotes, as with numbers between commas. */
    private final boolean alwaysPlain;

    private final boolean hasPlainFraction;

    /** The first bytes of those cells that may be blank, a comment, a byte order mark or a null text. */
    private final boolean[] needsLook = new boolean[256];

    CellEncoder(Field field, Settings settings) {
        Field values = CellColumn.valueField(field);
        List<String> nulls = NullRule.nullTexts(field.type(), settings);
        this.field = field;
        this.settings = settings;
        this.printer = TextPrinter.of(values);
        this.nullTexts = NullRule.textsOf(nulls);
        this.nullText = (settings.nullValues.isEmpty() ? "" : settings.nullValues.get(0)).getBytes(UTF_8);
        this.delimiter = settings.delimiterBytes()[0];
        this.isText = field.type().layout() == Layout.BYTES || field.type() instanceof ListType;
        this.alwaysQuoted = settings.quoteAll || (settings.spreadsheet && isText);
        this.hasPlainFraction =
                values.type().isNumeric() && !values.type().isInteger() && !field.has(Trait.Format.class);
        this.alwaysPlain = !isText
                && !alwaysQuoted
                && !field.has(Trait.Format.class)
                && !(hasPlainFraction && settings.numbers == Spelling.DECIMAL_COMMA)
                && CellRules.NULL_MARKERS.containsAll(nulls)
                && IntStream.of(settings.delimiterOrUsual(), settings.quote, settings.escape, settings.comment)
                        .noneMatch(mark -> PLAIN_CHARACTERS.indexOf(mark) >= 0 || Character.isLetter(mark));
        IntStream.of(' ', '\t', '\\', 0xC2, 0xEF, settings.comment)
                .filter(mark -> mark >= 0)
                .forEach(mark -> needsLook[mark] = true);
        nulls.stream()
                .filter(text -> !text.isEmpty())
                .forEach(text -> needsLook[text.getBytes(UTF_8)[0] & 0xFF] = true);
    }

    /** Returns the finished cells. Nulls are in the mask and hold the null text. */
    Slices encode(Vector values, Faults faults) {
        if (values instanceof DictionaryVector encoded && encoded.dictionary().size() <= values.size() / 2) {
            // An entry that no row uses must not be reported, so any fault sends the rows down the general path.
            boolean[] faulty = {false};
            Slices entries = finish(
                    spell(encoded.dictionary(), Cells.IGNORED), (row, column, value, rule, cause) -> faulty[0] = true);
            if (!faulty[0]) {
                return pick(entries, encoded);
            }
        }
        return finish(spell(values, faults), faults);
    }

    private BytesVector spell(Vector values, Faults faults) {
        if (field.type() instanceof ListType list) {
            ListVector lists = values.asLists();
            return Lists.join(lists, withMark(printer.print(lists.elements())), list.element(), settings, faults);
        }
        return withMark(printer.print(values));
    }

    /** Puts in a decimal comma, or adds a zero to a 1.234 that between semicolons could be read as 1234. */
    private BytesVector withMark(BytesVector numbers) {
        if (hasPlainFraction && settings.numbers == Spelling.DECIMAL_COMMA) {
            byte[] data = numbers.data();
            for (int at = 0; at < data.length; at++) {
                data[at] = data[at] == '.' ? (byte) ',' : data[at];
            }
        } else if (hasPlainFraction && settings.numbers == null && !settings.pointIsPlain()) {
            BytesBuilder out = new BytesBuilder(numbers.size());
            for (int row = 0; row < numbers.size(); row++) {
                int length = numbers.length(row);
                if (length > 4
                        && numbers.data()[numbers.offsets()[row] + length - 4] == '.'
                        && GROUP_OR_FRACTION.matcher(numbers.string(row)).matches()) {
                    out.append(numbers.string(row) + "0");
                } else {
                    out.appendRange(numbers, row, row + 1);
                }
            }
            return out.build();
        }
        return numbers;
    }

    private Slices finish(BytesVector text, Faults faults) {
        Slices plain = Slices.of(text);
        boolean[] nulls = text.nulls();
        if (alwaysPlain && (nulls == null || nullText.length == 0)) {
            return plain;
        }
        Changes changes = new Changes(plain, nullText);
        byte[] data = text.data();
        int[] offsets = text.offsets();
        int special = alwaysPlain ? Integer.MAX_VALUE : nextSpecial(data, offsets[0], offsets[text.size()]);
        for (int row = 0; row < text.size(); row++) {
            int from = offsets[row];
            int to = offsets[row + 1];
            boolean hasSpecial = special < to;
            if (hasSpecial) {
                special = nextSpecial(data, to, offsets[text.size()]);
            }
            if (nulls != null && nulls[row]) {
                changes.setNull(row);
            } else if (hasSpecial || alwaysQuoted || isMistakable(data, from, to)) {
                protect(plain, row, changes, faults);
            }
        }
        return changes.slices();
    }

    /** Finds the next delimiter, quote, escape or line break. */
    private int nextSpecial(byte[] data, int from, int to) {
        long delimiters = Words.repeat(delimiter);
        long quotes = Words.repeat(settings.quote == Settings.NONE ? '\n' : settings.quote);
        long escapes = Words.repeat(settings.escape == Settings.NONE ? '\n' : settings.escape);
        for (int at = from; at < to; at += 8) {
            long word = Words.getPadded(data, at);
            long found = Words.equalBytes(word, delimiters)
                    | Words.equalBytes(word, quotes)
                    | Words.equalBytes(word, escapes)
                    | Words.equalBytes(word, Words.repeat('\n'))
                    | Words.equalBytes(word, Words.repeat('\r'));
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        return Integer.MAX_VALUE;
    }

    private boolean isMistakable(byte[] data, int from, int to) {
        if (from == to || (settings.trim && CellRules.skipSpacesBack(data, from, to) < to)) {
            return true;
        }
        if (!needsLook[data[from] & 0xFF]) {
            return false;
        }
        int first = CellRules.skipSpaces(data, from, to);
        long start = Words.getPadded(data, from);
        return first == to
                || (settings.trim && first > from)
                || (data[from] & 0xFF) == settings.comment
                || (to - from == 2 && (start & 0xFFFF) == ('\\' | ('N' << 8)))
                || (start & 0xFFFFFF) == 0xBFBBEF
                || nullTexts.matches(data, from, to);
    }

    private void protect(Slices cells, int row, Changes changes, Faults faults) {
        byte[] data = cells.data();
        int from = cells.starts()[row];
        int to = cells.ends()[row];
        if (from == to && field.type() == Scalar.URI) {
            faults.report(row, "", "would read back as null");
        }
        if (settings.quote != Settings.NONE) {
            boolean formula = settings.spreadsheet
                    && isText
                    && FORMULA.matcher(cells.string(row)).lookingAt();
            changes.quote(row, settings, formula);
            return;
        }
        String text = cells.string(row);
        String escaped = escape(text);
        boolean readsAsNull = from == to
                ? NullRule.of(field, settings).empty()
                : nullTexts.matches(data, from, to) || text.equals("\\N");
        if (escaped == null || (readsAsNull && escaped.equals(text)) || (settings.trim && !text.equals(text.strip()))) {
            faults.report(
                    row,
                    text,
                    "would not read back the same without quotes; leave out noQuotes(), or give"
                            + " escape('\\\\') and nullValues(\"\\\\N\")");
        } else {
            changes.replace(row, escaped.getBytes(UTF_8));
        }
    }

    /** Returns the text with escapes before its special characters, or null if it has some and there is no escape. */
    private @Nullable String escape(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            boolean lineBreak = next == '\n' || next == '\r';
            if (lineBreak
                    || next == settings.delimiterOrUsual()
                    || next == settings.escape
                    || (i == 0 && next == settings.comment)) {
                if (settings.escape == Settings.NONE || (next == '\r' && !settings.spellsControlCharacters())) {
                    return null;
                }
                out.append((char) settings.escape);
                if (settings.spellsControlCharacters() && (lineBreak || next == '\t')) {
                    next = next == '\n' ? 'n' : next == '\r' ? 'r' : 't';
                }
            }
            out.append(next);
        }
        return out.toString();
    }

    private Slices pick(Slices entries, DictionaryVector encoded) {
        int size = encoded.size();
        int[] ids = encoded.ids();
        byte[] data = Arrays.copyOf(entries.data(), entries.data().length + nullText.length + 16);
        System.arraycopy(nullText, 0, data, entries.data().length, nullText.length);
        int[] starts = new int[size];
        int[] ends = new int[size];
        boolean[] nulls = encoded.nulls();
        for (int row = 0; row < size; row++) {
            boolean isNull = nulls != null && nulls[row];
            starts[row] = isNull ? entries.data().length : entries.starts()[ids[row]];
            ends[row] = isNull ? entries.data().length + nullText.length : entries.ends()[ids[row]];
        }
        return new Slices(data, starts, ends, size, nulls);
    }
}
