package dev.schemas.xml;

import dev.schemas.batch.Faults;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;

/** Turns nodes into the values of one field, a column at a time. Used on one thread at a time. */
interface ValueReader {
    /** Stands for a value that has no node. */
    int ABSENT = -1;

    /** Reads one value from each node. */
    Vector read(Nodes nodes, int[] at, Faults faults);

    /**
     * What the readers of one row type share.
     *
     * @param sampled whether the type was inferred from some of the rows
     */
    record Context(Settings settings, boolean sampled) {
        ValueReader readerOf(Field field) {
            Type type = field.type();
            if (type instanceof RowType row) {
                return new StructReader(row, this);
            }
            return type.isNested() ? new ListReader(field, this) : new LeafReader(field, this);
        }

        /** Returns the end of the rule for what contradicts an inferred type, or else {@code declared}. */
        String remedy(String declared) {
            return sampled
                    ? "; the schema was inferred from the first rows, so say Xml.file(location).inferFromAllRows() or give a schema"
                    : declared;
        }
    }
}
