package dev.schemas.text;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all kinds of {@code @Format} pattern share. */
final class Patterns {
    /** Patterns are taken apart by recursion, and none that is of use comes near this. */
    private static final int LONGEST = 200;

    private Patterns() {}

    static @Nullable String of(Field field) {
        return field.trait(Trait.Format.class).map(Trait.Format::pattern).orElse(null);
    }

    /** Returns the words for false and for true, from a pattern such as {@code ja/nein}. */
    static List<String> booleanWords(Field field, String pattern) {
        String[] words = pattern.split("/", -1);
        if (words.length != 2 || words[0].isBlank() || words[1].isBlank() || words[0].equalsIgnoreCase(words[1])) {
            throw invalid(field, pattern, "a boolean's pattern is its word for true and its word for false, as in Y/N");
        }
        return List.of(words[1], words[0]);
    }

    /** Refuses a pattern on a type that has only one spelling. */
    static void checkApplies(Field field) {
        Type type = field.type();
        if (type.isNested()) {
            throw new ValidationException(field.label() + ": a " + type + " has no spelling as one text");
        }
        String pattern = of(field);
        if (pattern != null && !type.isNumeric() && type != Scalar.BOOLEAN && !TimeText.applies(type)) {
            throw invalid(field, pattern, "patterns are for numbers, booleans, dates and times");
        }
        if (pattern != null && pattern.length() > LONGEST) {
            throw invalid(field, pattern, "a pattern has at most " + LONGEST + " characters");
        }
    }

    static ValidationException invalid(Field field, String pattern, @Nullable String reason) {
        return new ValidationException(field.label() + ": @Format(" + Messages.quote(pattern) + ") does not suit "
                + field.type() + ": " + reason);
    }

    static String mismatch(String pattern) {
        return "does not match @Format(" + Messages.quote(pattern) + ")";
    }
}
