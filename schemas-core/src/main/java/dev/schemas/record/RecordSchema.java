package dev.schemas.record;

import dev.schemas.ddl.Dialects;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Literals;
import dev.schemas.expr.Node;
import dev.schemas.expr.TypedValue;
import dev.schemas.expr.ValueExpr;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The schema of a {@code @Schema} record. The generated subclass adds one typed field for each component. All members
 * here are methods, so no component's name can clash with them.
 */
public abstract class RecordSchema<T> implements Serializable {
    // The subclass resolves to its constant when it is deserialized, so no state has to travel.
    private final transient TableSchema table;
    private final transient GeneratedCodec<T> codec;

    protected RecordSchema(String table, GeneratedCodec<T> codec) {
        this.table = new TableSchema(table, codec.rowType);
        this.codec = codec;
    }

    /** Returns the table's name and fields, as DDL and a schema document describe them. */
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

    /** Returns the conversion between records and batches. */
    public final RecordCodec<T> codec() {
        return codec;
    }

    /**
     * Returns a copy of a record with one field set, or cleared by null. A path through a list sets it in each element;
     * one through an absent record changes nothing.
     */
    public final <V> T with(T record, ValueExpr<V, ?> field, @Nullable V value) {
        return edit(record, field, before -> value);
    }

    /** Returns a copy of a record with a function applied to one field, wherever that has a value. */
    @SuppressWarnings("unchecked") // A mapping presents its values in the class of its typed field.
    public final <V> T update(T record, ValueExpr<V, ?> field, UnaryOperator<V> change) {
        return edit(record, field, before -> before == null ? null : change.apply((V) before));
    }

    @Override
    public final String toString() {
        return table.name() + " " + table.rowType();
    }

    protected final Node.FieldRef field(String name) {
        return new Node.FieldRef(codec.owner, List.of(name), codec.rowType.named(name));
    }

    protected final Literals literals(int index) {
        return new ComponentLiterals(this, index);
    }

    /** Calls a component's default method, for {@link Trait.ComputedDefault}. */
    protected final @Nullable Object computedDefault(int index) {
        Component component = codec.components.get(index);
        return component.mapping.toLogical(component.defaultValue());
    }

    protected final Draft<T> draft() {
        return new Draft<>(codec);
    }

    protected final Draft<T> draft(T record) {
        return new Draft<>(codec, codec.valuesOf(record));
    }

    final GeneratedCodec<T> generatedCodec() {
        return codec;
    }

    private T edit(T record, Expr field, UnaryOperator<@Nullable Object> change) {
        if (field.node() instanceof Node.FieldRef path && path.owner().equals(codec.owner)) {
            return new Edit(path, 0, change).applyTo(codec, record);
        }
        throw new ValidationException(field + " is not a field of " + codec.simpleName());
    }

    private record ComponentLiterals(RecordSchema<?> schema, int index) implements Literals {
        @Override
        public @Nullable Object toLogical(Object value) {
            return literal(component().mapping, value);
        }

        @Override
        public @Nullable Object memberToLogical(Object value) {
            Mapping member = component().mapping.member();
            return member == null ? value : literal(member, value);
        }

        private @Nullable Object literal(Mapping mapping, Object value) {
            try {
                Object logical = mapping.toLogical(value);
                return mapping.type.isNested() ? new TypedValue(mapping.type, logical) : logical;
            } catch (Misfit misfit) {
                throw component().refuse(misfit);
            }
        }

        private Component component() {
            return schema.codec.components.get(index);
        }
    }
}
