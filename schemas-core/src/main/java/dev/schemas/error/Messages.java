package dev.schemas.error;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pieces that error messages share. */
public final class Messages {
    /** What stands for a sensitive value. */
    public static final String HIDDEN = "***";

    private static final int LONGEST_VALUE = 120;
    private static final int LONGEST_LIST = 40;

    private Messages() {}

    /** Quotes a user's text on one line: control characters are escaped and a long text is cut. */
    public static String quote(String text) {
        StringBuilder out = new StringBuilder("\"");
        text.codePoints().limit(LONGEST_VALUE).forEach(c -> {
            switch (c) {
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default ->
                    out.append(
                            Character.isISOControl(c)
                                    ? String.format(Locale.ROOT, "\\x%02x", c)
                                    : Character.toString(c));
            }
        });
        boolean cut = text.codePointCount(0, text.length()) > LONGEST_VALUE;
        return out.append(cut ? "...\"" : "\"").toString();
    }

    /** Names an exception in place of its message, for code that saw a sensitive value. */
    public static String withheld(Throwable thrown) {
        return thrown.getClass().getSimpleName() + ", whose message may show a sensitive value";
    }

    /** Joins names with commas, and counts those past the fortieth. */
    public static String list(Collection<String> names) {
        String shown = names.stream().limit(LONGEST_LIST).collect(Collectors.joining(", "));
        return names.size() > LONGEST_LIST ? shown + " and " + (names.size() - LONGEST_LIST) + " more" : shown;
    }

    /** Returns {@code ; did you mean "x"?} for the candidate nearest to {@code name}, or a full stop if none is near. */
    public static String suggestion(String name, Collection<String> candidates) {
        return nearest(name, candidates)
                .map(found -> "; did you mean " + quote(found) + "?")
                .orElse(".");
    }

    /** Finds the candidate that {@code name} is most likely a misspelling of. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        int allowed = Math.max(name.length() > 3 ? 2 : 1, Math.min(name.length(), LONGEST_VALUE) / 3);
        String wanted = name.toLowerCase(Locale.ROOT);
        String best = null;
        for (String candidate : candidates) {
            if (name.length() <= LONGEST_VALUE && Math.abs(candidate.length() - name.length()) <= allowed) {
                int distance = editDistance(wanted, candidate.toLowerCase(Locale.ROOT));
                if (distance <= allowed) {
                    best = candidate;
                    allowed = distance - 1;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private static int editDistance(String a, String b) {
        int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[b.length()];
    }
}
