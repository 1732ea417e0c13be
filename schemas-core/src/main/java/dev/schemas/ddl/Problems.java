package dev.schemas.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Messages;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Collects a table's problems, and knows the rules that most systems share. */
final class Problems {
    static final String RENAME_COLUMN = "give the column another name with @Column";
    static final String RENAME_TABLE = "give the table another name with @Schema(table = ...)";

    private final String system;
    private final Limits limits;
    private final List<Problem> found = new ArrayList<>();

    Problems(String system, Limits limits) {
        this.system = system;
        this.limits = limits;
    }

    void add(String path, String what, String remedy) {
        found.add(new Problem(path, what, remedy));
    }

    List<Problem> list() {
        return List.copyOf(found);
    }

    /** Checks the names of the table and its columns; {@code rule} says what else is wrong with a name. */
    void checkNames(TableSchema table, Function<String, Optional<String>> rule) {
        for (String part : TableName.parse(table.name(), name -> name).parts()) {
            checkName("", part, rule, RENAME_TABLE);
        }
        int size = table.rowType().size();
        if (size == 0) {
            add("", "the table has no columns", "add a field");
        } else if (size > limits.columns()) {
            add(
                    "",
                    "the table has " + size + " columns, and " + system + " allows " + limits.columns(),
                    "split the table, or group fields in a nested record");
        }
        checkFieldNames("", table.rowType(), rule);
    }

    void checkFieldNames(String path, RowType row, Function<String, Optional<String>> rule) {
        Map<String, String> seen = new HashMap<>();
        for (Field field : row.fields()) {
            String at = Columns.join(path, field.name());
            checkName(at, field.column(), rule, RENAME_COLUMN);
            String other = seen.putIfAbsent(field.column().toLowerCase(Locale.ROOT), field.column());
            if (other != null) {
                add(
                        at,
                        "the columns " + Messages.quote(other) + " and " + Messages.quote(field.column())
                                + " are equal but for case",
                        RENAME_COLUMN);
            }
        }
    }

    void checkKeys(RowType row) {
        for (Field field : row.fields()) {
            Type type = field.type();
            boolean key = field.has(Trait.Key.class);
            if (key && field.nullable()) {
                add(field.name(), "a key cannot hold null", "make the field required, or remove @Key");
            }
            if (Columns.isIndexed(field) && (type.isNested() || type == Scalar.JSON || (key && type.isFloating()))) {
                add(
                        field.name(),
                        "a " + (key ? "key" : "unique column") + " cannot be of type " + type,
                        "use text, an integer, a decimal or a time, or remove " + (key ? "@Key" : "@Unique"));
            }
        }
        int keys = row.having(Trait.Key.class).size();
        if (keys > limits.keyColumns()) {
            add("", "the key has " + keys + " columns, and " + system + " allows " + limits.keyColumns(), "use fewer");
        }
    }

    private void checkName(String path, String name, Function<String, Optional<String>> rule, String remedy) {
        Optional<String> fault;
        if (name.isEmpty()) {
            fault = Optional.of("is empty");
        } else if (name.indexOf(0) >= 0 || !UTF_8.newEncoder().canEncode(name)) {
            fault = Optional.of("has a character that no name may have");
        } else if (!limits.allowsName(name)) {
            fault = Optional.of("is longer than the " + limits.longestName() + " that " + system + " allows");
        } else {
            fault = rule.apply(name);
        }
        fault.ifPresent(what -> add(path, "the name " + Messages.quote(name) + " " + what, remedy));
    }
}
