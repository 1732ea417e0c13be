package dev.schemas.ddl;

import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.util.List;
import java.util.stream.Collectors;

/** The differences between two versions of a schema, at any depth. {@link Dialect#alter} turns them into SQL. */
public final class SchemaDiff {
    private final TableSchema before;
    private final TableSchema after;
    private final List<Change> changes;

    private SchemaDiff(TableSchema before, TableSchema after) {
        this.before = before;
        this.after = after;
        this.changes = Changes.between(before, after);
    }

    /** Compares two versions. Fields are paired by column, or by {@link Trait.RenamedFrom}; their order is free. */
    public static SchemaDiff between(TableSchema before, TableSchema after) {
        return new SchemaDiff(before, after);
    }

    public TableSchema before() {
        return before;
    }

    public TableSchema after() {
        return after;
    }

    /** Returns all changes, breaking or not. */
    public List<Change> changes() {
        return changes;
    }

    /** Returns the changes that break stored data. */
    public List<Change> breaking() {
        return changes.stream().filter(Change::breaking).toList();
    }

    public boolean isEmpty() {
        return changes.isEmpty();
    }

    /** Returns one change on each line. */
    @Override
    public String toString() {
        return changes.stream()
                .map(change -> (change.breaking() ? "breaking: " : "") + change)
                .collect(Collectors.joining("\n"));
    }
}
