package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.ValidationException;
import dev.schemas.file.Options;
import dev.schemas.text.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The options of a {@link Csv}. Only a fresh copy is ever changed. */
final class Settings extends Options<Settings> {
    /** Stands for a character that is not in use. */
    static final int NONE = -1;

    /** The delimiter that is written, and tried first, unless one is given. */
    char usualDelimiter = ',';

    int delimiter = NONE;
    int quote = '"';
    int escape = NONE;
    int comment = NONE;
    int listSeparator = NONE;
    HeaderRule header = HeaderRule.SEARCH;
    List<String> columns = List.of();
    int skipLines;
    int skipLastLines;
    String charset = UTF_8.name();
    List<String> nullValues = List.of();
    List<String> mayBeMissing = List.of();

    @Nullable
    Spelling numbers;

    @Nullable
    Spelling dates;

    boolean trim;
    boolean keepEmptyRows;
    boolean inferFromAllRows;
    boolean quoteAll;
    boolean crlf;
    boolean spreadsheet;
    int maxCellBytes = 64 << 20;
    int maxColumns = 50_000;
    int blockBytes = 256 << 10;

    /** Where the names of the columns are. */
    enum HeaderRule {
        SEARCH,
        FIRST_LINE,
        ABSENT
    }

    Settings withDelimiter(int character) {
        return with(copy -> copy.delimiter = character);
    }

    char delimiterOrUsual() {
        return delimiter == NONE ? usualDelimiter : (char) delimiter;
    }

    byte[] delimiterBytes() {
        return String.valueOf(delimiterOrUsual()).getBytes(UTF_8);
    }

    /** Tells whether {@code 1.234} needs no evidence. Where semicolons separate cells, it may well be 1234. */
    boolean pointIsPlain() {
        return delimiterOrUsual() != ';';
    }

    /** Without quotes, only a null text can tell null from the empty text; Hive writes its files so. */
    boolean emptyCellIsText() {
        return quote == NONE && !nullValues.isEmpty() && !nullValues.contains("");
    }

    /** Tells whether {@code \n}, {@code \r} and {@code \t} stand for control characters, as in a database's dump. */
    boolean spellsControlCharacters() {
        return quote == NONE && escape == '\\';
    }

    /** Refuses options that contradict each other. They may be given in any order, so this waits until they are used. */
    void check(String location) {
        int[] marks = IntStream.of(delimiter, quote, escape, comment)
                .filter(mark -> mark != NONE)
                .toArray();
        if (Arrays.stream(marks).distinct().count() < marks.length) {
            throw new ValidationException(location + ": the delimiter, quote, escape and comment characters must all"
                    + " differ; a quote that is escaped by doubling it needs no escape option");
        }
        if (quote == NONE && (quoteAll || spreadsheet)) {
            throw new ValidationException(
                    location + ": quoteAll() and spreadsheet() need quotes; leave out noQuotes()");
        }
    }
}
