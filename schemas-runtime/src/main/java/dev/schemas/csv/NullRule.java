package dev.schemas.csv;

import dev.schemas.error.Misfit;
import dev.schemas.text.CellRules;
import dev.schemas.text.Spelling;
import dev.schemas.text.TextParser;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Type;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which cells of a column are null before its parser sees them.
 *
 * @param empty whether an unquoted empty cell is
 * @param unquoted the texts that are null unless they are quoted
 * @param padded the texts that are null even in quotes and spaces, since the type has no such value
 */
record NullRule(boolean empty, NullTexts unquoted, NullTexts padded) {
    private static final NullTexts NO_TEXTS = new NullTexts(List.of());

    /** Takes every cell as it stands. */
    static final NullRule NEVER = new NullRule(false, NO_TEXTS, NO_TEXTS);

    static NullRule ofText(Settings settings) {
        return new NullRule(!settings.emptyCellIsText(), textsOf(settings.nullValues), NO_TEXTS);
    }

    static NullRule of(Field field, Settings settings) {
        Type type = field.type();
        if (CellRules.isText(type) || type instanceof ListType) {
            boolean emptyIsValue = CellRules.readsEmptyAsText(field) && !settings.nullValues.contains("");
            return emptyIsValue ? new NullRule(false, textsOf(settings.nullValues), NO_TEXTS) : ofText(settings);
        }
        if (CellRules.hasMarkerValues(type)) {
            return new NullRule(!settings.emptyCellIsText(), textsOf(nullTexts(type, settings)), NO_TEXTS);
        }
        List<String> values = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (String text : settings.nullValues) {
            if (isValue(field, text)) {
                values.add(text);
            } else if (!CellRules.NULL_MARKERS.contains(text)) {
                others.add(text);
            }
        }
        return new NullRule(false, textsOf(values), textsOf(others));
    }

    /** Returns the texts that a value of the type must be quoted to be told from. */
    static List<String> nullTexts(Type type, Settings settings) {
        return CellRules.hasMarkerValues(type) && !CellRules.isText(type)
                ? Stream.concat(settings.nullValues.stream(), CellRules.NULL_MARKERS.stream())
                        .toList()
                : settings.nullValues;
    }

    static NullTexts textsOf(List<String> texts) {
        return texts.isEmpty() ? NO_TEXTS : new NullTexts(texts);
    }

    private static boolean isValue(Field field, String text) {
        try {
            TextParser.ofCells(field, Spelling.UNKNOWN).append(VectorBuilder.of(field.type(), 1), text);
            return true;
        } catch (Misfit misfit) {
            return false;
        }
    }
}
