package dev.schemas.processor.internal.read;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes plain text from doc comments. */
final class Javadoc {
    private static final Pattern BLOCK_TAG = Pattern.compile("(?m)^[ \\t]*(?=@[a-zA-Z])");
    private static final Pattern MARKUP = Pattern.compile("\\{@(code|literal)\\s((?:[^{}]++|\\{[^{}]*+})*+)}"
            + "|\\{@link(?:plain)?\\s+#?([^\\s(){}]++(?:\\([^)]*+\\))?)\\s*([^{}]*+)}"
            + "|</?(p|br|ul|ol|li|pre)\\s*/?>|</?(?:b|i|em|strong|code|a)(?:\\s[^<>]*+)?>"
            + "|&(lt|gt|amp|quot);");
    private static final Map<String, String> ENTITIES = Map.of("lt", "<", "gt", ">", "amp", "&", "quot", "\"");

    private final String[] blocks;

    Javadoc(@Nullable String comment) {
        blocks = BLOCK_TAG.split("-\n" + (comment == null ? "" : comment), -1);
    }

    /** Returns what comes before the first tag. */
    String description() {
        return plain(blocks[0].substring(1));
    }

    String parameter(String name) {
        for (int i = 1; i < blocks.length; i++) {
            String[] words = blocks[i].split("\\s+", 3);
            if (words.length == 3 && words[0].equals("@param") && words[1].equals(name)) {
                return plain(words[2]);
            }
        }
        return "";
    }

    private static String plain(String text) {
        return MARKUP.matcher(text)
                .replaceAll(found -> {
                    if (found.group(3) != null) {
                        return Matcher.quoteReplacement(
                                found.group(found.group(4).isBlank() ? 3 : 4));
                    }
                    if (found.group(6) != null) {
                        return ENTITIES.getOrDefault(found.group(6), "");
                    }
                    return found.group(1) != null
                            ? Matcher.quoteReplacement(found.group(2))
                            : found.group(5) != null ? " " : "";
                })
                .replaceAll("\\s+", " ")
                .strip();
    }
}
