package dev.schemas.excel;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** What the format of each style says about the number in a cell, which alone does not tell a date from a price. */
final class Styles {
    /** Looks like General, and marks a written row that is data although all its cells look empty. */
    static final String KEPT_ROW_FORMAT = "General;\\-General;General;@";

    static final String UTC_FORMAT = "yyyy\\-mm\\-dd\\ hh:mm:ss\\ \"UTC\"";

    private static final Style PLAIN = new Style(Meaning.NUMBER, 0);
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|[\\\\_*].|general|e[+-]");
    private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");
    private static final Pattern BRACKETS = Pattern.compile("\\[[^\\]\\[]*]");

    private final List<Style> styles = new ArrayList<>();

    enum Meaning {
        NUMBER,
        DATE,
        DATE_TIME,
        UTC,
        TIME,
        ELAPSED,
        KEPT_ROW
    }

    /** A meaning, and the digits to which a format such as {@code 00000} fills whole numbers with zeros. */
    record Style(Meaning meaning, int digits) {}

    Styles() {}

    Styles(Part part) throws IOException {
        Map<String, Style> custom = new HashMap<>();
        List<String> formats = new ArrayList<>();
        part.nextElement();
        for (String list = part.nextChild(); list != null; list = part.nextChild()) {
            while (part.nextChild() != null) {
                if (list.equals("numFmts")) {
                    custom.put(part.attribute("numFmtId"), of(part.attribute("formatCode")));
                } else if (list.equals("cellXfs")) {
                    formats.add(part.attribute("numFmtId"));
                }
                part.skip();
            }
        }
        part.nextElement();
        formats.forEach(id -> styles.add(custom.computeIfAbsent(id, Styles::builtIn)));
    }

    Style at(int index) {
        return index >= 0 && index < styles.size() ? styles.get(index) : PLAIN;
    }

    /** Those from 27 to 36 and from 50 on are East Asian and Thai. */
    private static Style builtIn(String id) {
        Meaning meaning = switch (id) {
            case "14",
                    "15",
                    "16",
                    "17",
                    "27",
                    "28",
                    "29",
                    "30",
                    "31",
                    "36",
                    "50",
                    "51",
                    "52",
                    "53",
                    "54",
                    "55",
                    "56",
                    "57",
                    "58",
                    "71",
                    "72",
                    "73",
                    "74",
                    "81" -> Meaning.DATE;
            case "22", "77" -> Meaning.DATE_TIME;
            case "18", "19", "20", "21", "32", "33", "34", "35", "45", "47", "75", "76", "78", "80" -> Meaning.TIME;
            case "46", "79" -> Meaning.ELAPSED;
            default -> Meaning.NUMBER;
        };
        return new Style(meaning, 0);
    }

    private static Style of(String format) {
        if (format.matches("0{2,30}")) {
            return new Style(Meaning.NUMBER, format.length());
        }
        return new Style(meaningOf(format), 0);
    }

    private static Meaning meaningOf(String format) {
        if (format.equals(KEPT_ROW_FORMAT)) {
            return Meaning.KEPT_ROW;
        }
        String bare = LITERAL.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
        if (ELAPSED.matcher(bare).find()) {
            return Meaning.ELAPSED;
        }
        String codes = BRACKETS.matcher(bare).replaceAll("").split(";", -1)[0];
        boolean time = codes.contains("h") || codes.contains("s");
        boolean date = codes.contains("y") || codes.contains("d") || (codes.contains("m") && !time);
        // A unit that was left without quotes, as in 0.0 m, makes no date.
        if (codes.replaceAll("s\\.0+", "").matches("(?s).*[0#?].*") || (!date && !time)) {
            return Meaning.NUMBER;
        }
        return !date ? Meaning.TIME : !time ? Meaning.DATE : format.contains("UTC") ? Meaning.UTC : Meaning.DATE_TIME;
    }
}
