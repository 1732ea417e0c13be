package dev.schemas.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * What a system can hold.
 *
 * @param nameBytes the longest name, in UTF-8
 * @param nameCharacters the longest name, in characters
 * @param columns the most columns in a table
 * @param keyColumns the most columns in a primary key
 * @param timeDigits the most digits after the second
 */
public record Limits(int nameBytes, int nameCharacters, int columns, int keyColumns, int timeDigits) {
    /** Stands for a limit that the system does not have. */
    public static final int NONE = Integer.MAX_VALUE;

    boolean allowsName(String name) {
        return name.length() <= nameCharacters && name.getBytes(UTF_8).length <= nameBytes;
    }

    String longestName() {
        return nameBytes <= nameCharacters ? nameBytes + " bytes" : nameCharacters + " characters";
    }
}
