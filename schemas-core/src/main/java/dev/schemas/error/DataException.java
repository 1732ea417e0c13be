package dev.schemas.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The data is wrong: a row does not fit its schema, or a file is damaged. */
public final class DataException extends SchemasException {
    private final @Nullable BadRow row;

    public DataException(String message) {
        this(message, null);
    }

    public DataException(String message, @Nullable Throwable cause) {
        super(message, cause);
        this.row = null;
    }

    public DataException(BadRow row) {
        super(row.message(), row.cause());
        this.row = row;
    }

    /** Returns the row at fault, if the error concerns one row. */
    public Optional<BadRow> row() {
        return Optional.ofNullable(row);
    }
}
