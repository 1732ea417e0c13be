package dev.schemas.json;

import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * What the collectors of one field share.
 *
 * @param sampledRows how many rows the field's type was inferred from, or 0 if it was declared
 * @param encoding what the rows are in, or null for JSON
 */
record Reading(Settings settings, int sampledRows, @Nullable Encoding encoding) {
    /** Returns the collector of whole rows. */
    static Collector rows(RowType type, Settings settings, @Nullable Encoding encoding) {
        int sampled =
                type.fields().stream().mapToInt(Reading::sampledRows).min().orElse(0);
        return new Reading(settings, sampled, encoding).collectorOf(Field.required("row", type));
    }

    Collector collectorOf(Field field) {
        Reading inside = new Reading(settings, Math.max(sampledRows, sampledRows(field)), encoding);
        Type type = field.type();
        if (type instanceof RowType row) {
            return row.isUnion() ? new UnionCollector(row, inside) : new ObjectCollector(row, null, inside);
        }
        if (type instanceof ListType list) {
            return new ListCollector(inside.collectorOf(field.member(list.element(), list.elementNullable())), inside);
        }
        if (type instanceof MapType map) {
            return new MapCollector(field, map, inside);
        }
        return encoding == null ? new ValueCollector(field, inside) : new EncodedCollector(field, encoding, inside);
    }

    boolean isSampled() {
        return sampledRows > 0;
    }

    /** Returns the end of the rule for a value that contradicts an inferred type, or nothing if the type was declared. */
    String remedy() {
        return isSampled()
                ? "; the schema was inferred from the first " + sampledRows + " rows, so "
                        + (encoding == null ? "say Json.file(location).inferFromAllRows()" : encoding.scanAll())
                        + " or give a schema"
                : "";
    }

    private static int sampledRows(Field field) {
        return field.trait(Trait.Sampled.class).map(Trait.Sampled::rows).orElse(0);
    }
}
