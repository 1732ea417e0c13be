package dev.schemas.bind;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.text.CellRules;
import dev.schemas.text.Spelling;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rules for a table's row of names, which formats that people edit by hand have to search for and doubt. */
public final class Headers {
    /** How many lines or rows are searched. */
    public static final int SEARCHED = 100;

    private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

    private final Map<String, Integer> fieldsByKey = new HashMap<>();

    /** Prepares to search for the header of these fields. */
    public Headers(RowType declared) {
        for (Field field : declared.fields()) {
            fieldsByKey.merge(Names.matchKey(field.column()), 1, Integer::sum);
            field.trait(Trait.RenamedFrom.class)
                    .ifPresent(earlier ->
                            earlier.columns().forEach(name -> fieldsByKey.putIfAbsent(Names.matchKey(name), 1)));
        }
    }

    /** Counts the fields that a row would name if it were the header. */
    public int countMatches(List<String> cells) {
        Map<String, Integer> seen = new HashMap<>();
        int matches = 0;
        for (String name : names(cells)) {
            String key = Names.matchKey(name);
            Integer wanted = fieldsByKey.get(key);
            matches += wanted != null && seen.merge(key, 1, Integer::sum) <= wanted ? 1 : 0;
        }
        return matches;
    }

    /** Takes the spaces off names, and numbers the columns that have none. */
    public static List<String> names(List<String> cells) {
        return IntStream.range(0, cells.size())
                .mapToObj(i -> cells.get(i).isBlank()
                        ? "column_" + (i + 1)
                        : cells.get(i).strip())
                .toList();
    }

    /**
     * Returns the names if no two are the same.
     *
     * @throws ValidationException that starts with {@code where} and ends with {@code remedy}
     */
    public static List<String> distinct(String where, List<String> names, String remedy) {
        Map<String, Integer> seen = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            Integer earlier = seen.put(names.get(i), i);
            if (earlier != null) {
                throw new ValidationException(where + "duplicate header: columns " + (earlier + 1) + " and " + (i + 1)
                        + " are both named " + Messages.quote(names.get(i)) + "; rename one, or " + remedy);
            }
        }
        return names;
    }

    /**
     * Refuses a header that lacks a required field, or that lacks any field and has a name that no field takes.
     *
     * @param cells the header as it is spelt
     * @param allowed the fields that the user has said may be missing
     * @param options the class that has the option {@code allowMissing}
     */
    public static void checkNotRenamed(
            String where, List<String> cells, RowType declared, List<String> allowed, Class<?> options) {
        List<String> names = names(cells);
        ColumnMatch match = ColumnMatch.of(where, names, declared);
        match.requirePresent(where);
        Set<String> unnamed = IntStream.range(0, cells.size())
                .filter(i -> cells.get(i).isBlank())
                .mapToObj(names::get)
                .collect(Collectors.toSet());
        List<String> unknown = match.unmatchedColumns().stream()
                .filter(name -> !unnamed.contains(name))
                .toList();
        List<String> lacking = IntStream.range(0, declared.size())
                .filter(i -> match.columnOf(i) < 0)
                .mapToObj(declared::field)
                .filter(field -> !allowed.contains(field.name()) && !allowed.contains(field.column()))
                .map(Field::column)
                .toList();
        if (!unknown.isEmpty() && !lacking.isEmpty()) {
            String first = lacking.get(0);
            throw new ValidationException(where + ": the header lacks " + quoted(lacking)
                    + " and has the unknown " + quoted(unknown)
                    + ", so a column may have been renamed. If so, say @Column("
                    + Messages.quote(Messages.nearest(first, unknown).orElse(unknown.get(0)))
                    + ") on the field; if not, say " + options.getSimpleName() + ".file(location).allowMissing("
                    + Messages.quote(first) + ")");
        }
    }

    /** Tells whether a header has a value, and not just a year, in every column whose inferred type is not text. */
    public static boolean looksLikeData(List<String> cells, List<Type> types) {
        boolean telling = false;
        for (int i = 0; i < types.size(); i++) {
            String cell = cells.get(i).strip();
            if (types.get(i) != Scalar.TEXT && !cell.isEmpty() && !CellRules.NULL_MARKERS.contains(cell)) {
                if (!isValue(types.get(i), cell)) {
                    return false;
                }
                telling |= !YEAR.matcher(cell).matches();
            }
        }
        return telling;
    }

    private static boolean isValue(Type type, String cell) {
        byte[] bytes = cell.getBytes(UTF_8);
        List<TypeInference> readings = List.of(
                new TypeInference(true, Spelling.DECIMAL_POINT, Spelling.DAY_FIRST),
                new TypeInference(true, Spelling.DECIMAL_COMMA, Spelling.MONTH_FIRST));
        readings.forEach(reading -> reading.offer(bytes, 0, bytes.length));
        return readings.stream()
                .map(TypeInference::type)
                .anyMatch(read -> type.isNumeric() ? read.isNumeric() : read.equals(type));
    }

    private static String quoted(List<String> names) {
        return Messages.list(names.stream().map(Messages::quote).toList());
    }
}
