package dev.schemas.csv;

import dev.schemas.bind.Headers;
import dev.schemas.csv.Head.Line;
import dev.schemas.csv.Settings.HeaderRule;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.text.Utf8;
import dev.schemas.type.RowType;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a file's delimiter and header. */
final class HeaderSearch {
    static final String DELIMITERS = ",;\t|";

    private static final int MOST_BYTES = 1 << 20;
    private static final int LONGEST_LINE = 16 << 20;

    /** How far past its first line a row may reach while it is only a candidate. */
    private static final int QUOTED_LINES = 8 << 10;

    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)(\"?)sep=([^\r\n])\\1[,;\t|]*\r?\n?");

    private final Head head;
    private Settings settings;
    private int start;
    private long firstLine;

    HeaderSearch(Head head, Settings settings) {
        this.head = head;
        this.settings = settings;
        this.firstLine = head.firstLine();
        int end = head.nextLine(0, 4096);
        Matcher separator = SEPARATOR_LINE.matcher(head.text(0, end));
        if (separator.matches()) {
            this.start = end;
            this.firstLine++;
            if (settings.delimiter == Settings.NONE) {
                this.settings = settings.withDelimiter(separator.group(2).charAt(0));
                this.settings.check(head.file().path());
            }
        }
    }

    /** Takes as the header the first line that matches the most fields, or without a schema the first line. */
    CsvFile find(@Nullable RowType declared) {
        if (settings.header == HeaderRule.ABSENT) {
            return withoutHeader(declared);
        }
        CsvFile found = declared == null ? null : bestMatch(declared);
        return found != null ? found : withHeader(mostConsistent(0), start, firstLine, declared == null);
    }

    private @Nullable CsvFile bestMatch(RowType declared) {
        Headers headers = new Headers(declared);
        List<Settings> candidates = candidates();
        int best = 0;
        Settings bestSettings = settings;
        int bestStart = start;
        long bestLine = firstLine;
        int at = start;
        for (int seen = 0; seen < Headers.SEARCHED && at - start < MOST_BYTES && best < declared.size(); seen++) {
            int end = head.nextLine(at, at + LONGEST_LINE);
            String text = head.text(at, end);
            for (Settings candidate : candidates) {
                // Without its delimiter or a quote, a line is one cell, which can beat no match.
                if (text.isEmpty()
                        || (best > 0 && text.indexOf(candidate.delimiter) < 0 && text.indexOf(settings.quote) < 0)) {
                    continue;
                }
                List<Line> row = head.tentativeRows(candidate, at, firstLine + seen, end + QUOTED_LINES, 1);
                boolean here = !row.isEmpty() && (row.get(0).start() == at || settings.header == HeaderRule.FIRST_LINE);
                int matches = here ? headers.countMatches(row.get(0).cells()) : 0;
                if (matches > best) {
                    best = matches;
                    bestStart = at;
                    bestLine = firstLine + seen;
                    bestSettings = candidate;
                }
                if (best == declared.size()) {
                    break;
                }
            }
            if (end == at || settings.header == HeaderRule.FIRST_LINE) {
                break;
            }
            at = end;
        }
        return best == 0 ? null : withHeader(bestSettings, bestStart, bestLine, true);
    }

    /** Picks the delimiter that gives the most rows as many cells as the first, or as {@code columns} if not 0. */
    private Settings mostConsistent(int columns) {
        List<Settings> candidates = candidates();
        Settings best = candidates.get(0);
        long bestScore = 0;
        int limit = head.nextLine(start, start + LONGEST_LINE) + (64 << 10);
        for (Settings candidate : candidates.size() > 1 ? candidates : List.<Settings>of()) {
            List<Line> rows = head.tentativeRows(candidate, start, firstLine, limit, Headers.SEARCHED);
            int cells = columns > 0 || rows.isEmpty()
                    ? columns
                    : rows.get(0).cells().size();
            // The last row may be one that the limit cut.
            long alike = rows.stream()
                    .limit(rows.size() > 2 ? rows.size() - 1 : 2)
                    .filter(row -> row.cells().size() == cells && row.wellQuoted())
                    .count();
            long share = alike * 100 / Math.max(1, rows.size() > 2 ? rows.size() - 1 : rows.size());
            // Text holds commas more often than the other delimiters, and a tab in a .tsv file is no accident.
            boolean comma = candidate.delimiter == ',';
            boolean expected = !comma && candidate.delimiter == settings.usualDelimiter;
            long score = (share << 34) + (expected ? 1L << 33 : 0) + 2L * cells + (comma ? 0 : 1);
            if (cells > 1 && alike > 0 && score > bestScore) {
                best = candidate;
                bestScore = score;
            }
        }
        return best;
    }

    private List<Settings> candidates() {
        if (settings.delimiter != Settings.NONE) {
            return List.of(settings);
        }
        return (settings.usualDelimiter + DELIMITERS)
                .chars()
                .distinct()
                .filter(mark -> mark != settings.quote && mark != settings.escape && mark != settings.comment)
                .mapToObj(settings::withDelimiter)
                .toList();
    }

    /** A line that matches no field is returned only for the error that shows it, so it is not {@code taken}. */
    private CsvFile withHeader(Settings chosen, int from, long line, boolean taken) {
        List<Line> rows = head.rows(chosen, from, line, from + LONGEST_LINE, 1);
        if (rows.isEmpty()) {
            throw new ValidationException(head.file() + ": the file has no header, and no rows; if a file may be empty"
                    + " and never has a header, say noHeader()");
        }
        Line header = rows.get(0);
        if (!chosen.trim && isSpacedOut(chosen, header)) {
            return withHeader(chosen.with(copy -> copy.trim = true), from, line, taken);
        }
        String where = head.file() + ":" + header.number() + ": ";
        if (header.end() >= from + LONGEST_LINE) {
            throw new DataException(where + "the header is longer than 16 MiB; if the line is data, say noHeader()");
        }
        if (!head.isText(header.start(), header.end())) {
            throw new DataException(where + "the header " + Utf8.RULE);
        }
        if (!header.wellQuoted()) {
            throw new DataException(where + "a name in the header " + Cells.TEXT_AFTER_QUOTE + ", or delimiter(c)");
        }
        return new CsvFile(
                head.file(),
                chosen,
                taken ? distinct(where, Headers.names(header.cells())) : Headers.names(header.cells()),
                new CsvFile.Header(header.number(), header.cells()),
                header.end(),
                head.checksum(header.end()),
                header.nextNumber(),
                header.number() - 1);
    }

    /** Tells whether a space follows each delimiter of the header, and each that a value follows in the first row. */
    private boolean isSpacedOut(Settings chosen, Line header) {
        String spaced = chosen.delimiterOrUsual() + " ";
        if (!header.text().contains(spaced) || !startWithSpaces(header, false)) {
            return false;
        }
        Settings unquoted = chosen.with(copy -> copy.quote = Settings.NONE);
        List<Line> first =
                head.tentativeRows(unquoted, header.end(), header.nextNumber(), header.end() + QUOTED_LINES, 1);
        return first.isEmpty() || startWithSpaces(first.get(0), true);
    }

    private static boolean startWithSpaces(Line row, boolean orEmpty) {
        return row.cells().stream().skip(1).allMatch(cell -> cell.startsWith(" ") || (orEmpty && cell.isEmpty()));
    }

    private CsvFile withoutHeader(@Nullable RowType declared) {
        List<String> names = !settings.columns.isEmpty() || declared == null ? settings.columns : declared.columns();
        Settings chosen = mostConsistent(names.size());
        if (names.isEmpty()) {
            List<Line> rows = head.rows(chosen, start, firstLine, Integer.MAX_VALUE, 1);
            if (rows.isEmpty()) {
                throw new ValidationException(
                        head.file() + ": the file has no rows, so its columns are unknown; give a schema");
            }
            names = Headers.names(Collections.nCopies(rows.get(0).cells().size(), ""));
        }
        return new CsvFile(
                head.file(),
                chosen,
                distinct(head.file() + ": ", names),
                null,
                start,
                head.checksum(start),
                firstLine,
                firstLine - 1);
    }

    private static List<String> distinct(String where, List<String> names) {
        return Headers.distinct(
                where,
                names,
                "pass the header with skipLines(n) and name them all with columns(...). If the line is data, say noHeader()");
    }
}
