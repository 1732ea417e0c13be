package dev.schemas.xml;

import dev.schemas.batch.Faults;
import dev.schemas.bind.Documents;
import dev.schemas.text.JsonForms;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import dev.schemas.xml.Members.Member;
import java.util.Arrays;

/** Reads lists, and maps as lists of entries. The elements may repeat in their record, or stand in a wrapper. */
final class ListReader implements ValueReader {
    private final Field field;
    private final ValueReader items;

    ListReader(Field field, Context context) {
        this.field = field;
        this.items = context.readerOf(itemOf(field));
    }

    /** Returns the field of a list's elements or a map's entries. */
    static Field itemOf(Field field) {
        return field.type() instanceof ListType list
                ? field.member(list.element(), list.elementNullable())
                : Field.required("entry", JsonForms.entry(field, (MapType) field.type()));
    }

    ValueReader items() {
        return items;
    }

    /** Reads wrappers, as the lists inside a list are. */
    @Override
    public Vector read(Nodes nodes, int[] at, Faults faults) {
        Gathered lists = new Gathered(at.length);
        for (int i = 0; i < at.length; i++) {
            boolean present = at[i] != ABSENT && !nodes.isNil(at[i]);
            if (present) {
                lists.addChildren(nodes, at[i]);
                if (nodes.hasText(at[i])) {
                    faults.report(i, null, "holds text, not the elements of a list");
                }
            }
            lists.end(i, !present);
        }
        return build(nodes, lists, faults);
    }

    /** Reads, for each record, its member {@code first} and those after it that belong to the same field. */
    Vector readMembers(Nodes nodes, int[] records, int[] first, Members members, Faults faults) {
        Gathered lists = new Gathered(records.length);
        for (int i = 0; i < records.length; i++) {
            // A repeated element that occurs no times leaves no trace.
            boolean isNull = first[i] == ABSENT
                    ? !field.isRequired() || records[i] == ABSENT || nodes.isNil(records[i])
                    : !gather(nodes, records[i], first[i], members, lists);
            lists.end(i, isNull);
        }
        return build(nodes, lists, faults);
    }

    /** Tells whether there is a list. */
    private boolean gather(Nodes nodes, int record, int first, Members members, Gathered lists) {
        Member wanted = members.of(nodes.name(first));
        boolean alone = true;
        for (int node = nodes.after(first); alone && node < nodes.after(record); node = nodes.after(node)) {
            alone = !members.of(nodes.name(node)).equals(wanted);
        }
        if (alone && !wanted.singular() && nodes.isNil(first)) {
            return false;
        }
        for (int node = first; node < nodes.after(record); node = nodes.after(node)) {
            if (node == first || members.of(nodes.name(node)).equals(wanted)) {
                if (!wanted.singular() && isWrapper(nodes, node, alone)) {
                    lists.addChildren(nodes, node);
                } else {
                    lists.add(node);
                }
            }
        }
        return true;
    }

    /** Tells whether an element that has the list's name holds the list, and is not one element of it. */
    boolean isWrapper(Nodes nodes, int node, boolean alone) {
        if (nodes.hasText(node) || nodes.isMixed(node) || !nodes.isElement(node)) {
            return false;
        }
        if (!(items instanceof StructReader records)) {
            return alone || (items instanceof LeafReader && nodes.hasElements(node));
        }
        for (int child = node + 1; child < nodes.after(node); child = nodes.after(child)) {
            if (records.takes(nodes, child)) {
                return false;
            }
        }
        return alone || nodes.hasElements(node);
    }

    private Vector build(Nodes nodes, Gathered lists, Faults faults) {
        int size = lists.nulls.length;
        Vector elements =
                items.read(nodes, Arrays.copyOf(lists.nodes, lists.count), faults.inElements(lists.offsets, size));
        ListVector list =
                new ListVector(size, lists.offsets, elements, Selections.any(lists.nulls, size) ? lists.nulls : null);
        if (!(field.type() instanceof MapType map)) {
            return list;
        }
        MapVector maps = new MapVector(list);
        Documents.checkKeys(map.key(), maps, faults);
        return maps;
    }

    /** The nodes of all lists of a column. */
    private static final class Gathered {
        final int[] offsets;
        final boolean[] nulls;
        int[] nodes = new int[16];
        int count;

        Gathered(int size) {
            offsets = new int[size + 1];
            nulls = new boolean[size];
        }

        void add(int node) {
            nodes = count < nodes.length ? nodes : Arrays.copyOf(nodes, 2 * count);
            nodes[count++] = node;
        }

        void addChildren(Nodes all, int wrapper) {
            for (int child = all.content(wrapper); child < all.after(wrapper); child = all.after(child)) {
                if (all.isElement(child)) {
                    add(child);
                }
            }
        }

        void end(int list, boolean isNull) {
            offsets[list + 1] = count;
            nulls[list] = isNull;
        }
    }
}
