package dev.schemas.ddl;

/**
 * One difference between two versions of a schema.
 *
 * @param path the Java names that lead to the field, joined with dots; empty if the change is the table's
 * @param breaking whether data stored under the earlier version may not be readable, or valid, under the later one
 * @param message what changed and, if it is breaking, why that matters and what to do
 */
public record Change(Kind kind, String path, boolean breaking, String message) {
    /** What changed. */
    public enum Kind {
        TABLE_NAME,
        ADDED,
        /** Stored files stay readable, but the ALTER statements drop the column's data. */
        REMOVED,
        RENAMED,
        TYPE,
        NULLABILITY,
        DEFAULT,
        CONSTRAINT,
        KEY,
        PARTITION,
        COMMENT,
        /** A format, a rounding rule or sensitivity: nothing that a table knows of. */
        HANDLING
    }

    @Override
    public String toString() {
        return path.isEmpty() ? message : path + ": " + message;
    }
}
