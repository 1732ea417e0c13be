package dev.schemas.code;

import dev.schemas.type.Names;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Makes Java names in ASCII from any text, each different from those that it made before. */
final class Identifiers {
    private static final int LONGEST = 60;
    private static final Pattern ACCENTS = Pattern.compile("[\\p{M}'\u2019]");
    private static final Pattern WORD = Pattern.compile("[a-z0-9]+");
    private static final Map<String, String> SPELT_OUT =
            Map.of("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "%", " percent ");

    /** What neither a record nor the class that is generated for it may call a component. */
    private static final Set<String> RESERVED = Set.of(
            "clone",
            "finalize",
            "getClass",
            "hashCode",
            "notify",
            "notifyAll",
            "toString",
            "wait",
            "serialPersistentFields");

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    /** Joins the words of a text, each with a capital; the result may be empty or start with a digit. */
    static String capitalized(String text) {
        String joined = words(text).stream()
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .reduce("", Identifiers::join);
        return joined.substring(0, Math.min(joined.length(), LONGEST));
    }

    /** Names the component at a position, from 1. */
    String component(String text, int position) {
        String name = capitalized(text);
        name = name.isEmpty() || Character.isDigit(name.charAt(0))
                ? "column" + (name.isEmpty() ? String.valueOf(position) : name)
                : Character.toLowerCase(name.charAt(0)) + name.substring(1);
        return unique(SourceVersion.isKeyword(name) || RESERVED.contains(name) ? name + "Value" : name);
    }

    String constant(String symbol) {
        String name = String.join("_", words(symbol)).toUpperCase(Locale.ROOT);
        return unique(name.isEmpty() || Character.isDigit(name.charAt(0)) ? "VALUE_" + name : name);
    }

    /** Names a type. No other may then have the name of its generated class, or differ from it only in case. */
    String type(String wanted) {
        String name = wanted;
        while (taken.contains(lower(name)) || taken.contains(lower(name + "Schema"))) {
            name = numbered(wanted);
        }
        taken.addAll(List.of(lower(name), lower(name + "Schema")));
        return name;
    }

    private String unique(String wanted) {
        String name = wanted;
        while (!taken.add(name)) {
            name = numbered(wanted);
        }
        return name;
    }

    private String numbered(String name) {
        return join(name, String.valueOf(1 + numbers.merge(name, 1, Integer::sum)));
    }

    /** Keeps two numbers apart, so that {@code 2015_1} is not taken for {@code 20151}. */
    private static String join(String left, String right) {
        boolean digits = !left.isEmpty()
                && Character.isDigit(left.charAt(left.length() - 1))
                && Character.isDigit(right.charAt(0));
        return left + (digits ? "_" : "") + right;
    }

    private static List<String> words(String text) {
        String plain = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("");
        plain = Names.snakeCase(plain);
        for (Map.Entry<String, String> letter : SPELT_OUT.entrySet()) {
            plain = plain.replace(letter.getKey(), letter.getValue());
        }
        return WORD.matcher(plain)
                .results()
                .limit(LONGEST)
                .map(found -> found.group())
                .toList();
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
