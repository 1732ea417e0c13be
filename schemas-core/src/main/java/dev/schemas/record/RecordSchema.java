package dev.schemas.record;

import dev.schemas.ddl.Dialects;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import java.io.Serializable;

/**
 * The schema of a {@code @Schema} record. The generated subclass adds one typed field for each component. All members
 * here are methods, so no component's name can clash with them.
 */
public abstract class RecordSchema<T> implements Serializable {
    private final TableSchema table;

    protected RecordSchema(TableSchema table) {
        this.table = table;
    }

    public final TableSchema table() {
        return table;
    }

    /** Returns the fields, which are owned by the record's qualified name. */
    public final RowType rowType() {
        return table.rowType();
    }

    /** Returns the script that creates the table in a dialect, such as {@code "postgresql"} or {@code "hive"}. */
    public final String ddl(String dialect) {
        return Dialects.named(dialect).script(table);
    }

    public abstract RecordCodec<T> codec();

    @Override
    public final String toString() {
        return table.name() + " " + table.rowType();
    }
}
