package dev.schemas.examples.fixedwidth;

import dev.schemas.error.DataException;
import dev.schemas.file.DataFile;
import dev.schemas.file.TextLines;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The names of a file's columns, and the characters at which they start. */
record Ruler(List<String> names, List<Integer> starts) {
    private static final Pattern DASHES = Pattern.compile("-+");

    /** Reads the first two lines. */
    static Ruler read(DataFile file, TextLines lines) {
        String names = lines.next();
        String dashes = lines.next();
        if (names == null || dashes == null || !dashes.matches("-[- ]*")) {
            throw new DataException(file + ":2: expected a run of dashes under the name of each column");
        }
        List<Integer> starts =
                DASHES.matcher(dashes).results().map(run -> run.start()).toList();
        return new Ruler(new Ruler(List.of(), starts).cut(names), starts);
    }

    RowType textColumns() {
        return new RowType(
                names.stream().map(name -> Field.optional(name, Scalar.TEXT)).toList());
    }

    /** A cell reaches to the start of the next, so no character is dropped. A short line ends in blank cells. */
    List<String> cut(String line) {
        int[] characters = line.codePoints().toArray();
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            int from = Math.min(starts.get(i), characters.length);
            int to = i + 1 < starts.size() ? Math.min(starts.get(i + 1), characters.length) : characters.length;
            cells.add(new String(characters, from, to - from).strip());
        }
        return cells;
    }
}
