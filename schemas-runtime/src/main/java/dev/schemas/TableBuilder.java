package dev.schemas;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Literals;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a table of rows that are written out, as in a test. Begin with {@link Table#header}. */
public final class TableBuilder {
    private final List<String> names;
    private final @Nullable RowType declared;
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    TableBuilder(List<String> names, @Nullable RowType declared) {
        this.names = names;
        this.declared = declared;
    }

    /** Adds a row of one value, or null, for each column. */
    public TableBuilder row(@Nullable Object @Nullable ... given) {
        // Java passes row(null) as a null array.
        @Nullable Object[] values = given == null ? new Object[1] : given.clone();
        if (values.length != names.size()) {
            throw new ValidationException("row " + (rows.size() + 1) + " has " + values.length
                    + " values, but the columns are " + Messages.list(names));
        }
        rows.add(values);
        return this;
    }

    /**
     * Makes the table.
     *
     * @throws dev.schemas.error.DataException if a value does not fit its column
     */
    public Table<Row> build() {
        Table<Row> table = Table.blank(rows.size());
        for (int i = 0; i < names.size(); i++) {
            int column = i;
            List<@Nullable Object> values =
                    rows.stream().<@Nullable Object>map(row -> row[column]).toList();
            table = table.with(declared == null ? infer(names.get(i), values) : declared.field(i), values);
        }
        return table;
    }

    /** Returns the narrowest field that holds the values; nulls alone are text. */
    static Field infer(String name, List<? extends @Nullable Object> values) {
        Type type = null;
        boolean nullable = false;
        boolean emptyList = false;
        for (Object value : values) {
            if (value == null) {
                nullable = true;
            } else if (value instanceof Collection<?> elements && elements.isEmpty()) {
                emptyList = true;
            } else {
                Type own = Literals.of(value).type();
                Type both = type == null ? own : Coercion.common(type, own);
                if (both == null) {
                    throw new ValidationException("the column " + Messages.quote(name) + " has both " + type + " and "
                            + own + " values; give values of one type");
                }
                type = both;
            }
        }
        Type fallback = emptyList ? new ListType(Scalar.TEXT, false) : Scalar.TEXT;
        return Field.required(name, type == null ? fallback : type).withNullable(nullable);
    }
}
