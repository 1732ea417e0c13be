package dev.schemas.buckets;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import java.util.List;
import java.util.Set;

/** Finds the columns of a key. */
final class KeyColumns {
    private KeyColumns() {}

    /** Returns the indexes of the named columns, or that of the first column if none is named. */
    static List<Integer> find(String place, RowType rowType, List<String> names) {
        List<String> columns = rowType.columns();
        if (columns.isEmpty() || Set.copyOf(columns).size() < columns.size()) {
            throw new ValidationException(place + ": the rows need columns whose names differ, but have ["
                    + Messages.list(columns) + "]; rename them");
        }
        return names.isEmpty()
                ? List.of(0)
                : names.stream().map(name -> indexOf(place, rowType, name)).toList();
    }

    static List<String> names(RowType rowType, List<Integer> keys) {
        return keys.stream().map(key -> rowType.field(key).column()).toList();
    }

    private static int indexOf(String place, RowType rowType, String name) {
        List<String> columns = rowType.columns();
        Field named = rowType.named(name);
        if (columns.contains(name)) {
            return columns.indexOf(name);
        }
        if (named != null) {
            return columns.indexOf(named.column());
        }
        throw new ValidationException(place + ": no key column " + Messages.quote(name)
                + Messages.suggestion(name, columns) + " Columns here: " + Messages.list(columns));
    }
}
