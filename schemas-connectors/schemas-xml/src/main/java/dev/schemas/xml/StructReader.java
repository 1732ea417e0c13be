package dev.schemas.xml;

import dev.schemas.batch.Faults;
import dev.schemas.bind.Documents;
import dev.schemas.text.JsonForms;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import dev.schemas.xml.Members.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Reads elements as records. */
final class StructReader implements ValueReader {
    private final RowType type;
    private final Context context;
    private final Members members;
    private final List<ValueReader> readers;
    private final int textField;

    StructReader(RowType type, Context context) {
        this.type = type;
        this.context = context;
        this.members = new Members(type, context.sampled());
        this.readers = type.fields().stream().map(context::readerOf).toList();
        this.textField = members.textField();
    }

    Members members() {
        return members;
    }

    ValueReader readerOf(int field) {
        return readers.get(field);
    }

    /** Tells whether a node could be the value of a field, and is not a record with members of its own. */
    boolean takes(Nodes nodes, int node) {
        int field = members.of(nodes.name(node)).field();
        return field >= 0
                && (type.field(field).type().isNested()
                        || nodes.after(node) == node + 1
                        || nodes.hasText(node)
                        || nodes.isMixed(node));
    }

    @Override
    public Vector read(Nodes nodes, int[] at, Faults faults) {
        int[][] found = new int[type.size()][at.length];
        Arrays.stream(found).forEach(column -> Arrays.fill(column, ABSENT));
        boolean[] nulls = new boolean[at.length];
        for (int i = 0; i < at.length; i++) {
            nulls[i] = at[i] == ABSENT || nodes.isNil(at[i]);
            if (!nulls[i]) {
                assign(nodes, at[i], i, found, faults);
            }
        }
        List<Vector> children = new ArrayList<>();
        for (int index = 0; index < type.size(); index++) {
            Field field = type.field(index);
            Faults inField = faults.in(field);
            Vector values;
            if (readers.get(index) instanceof ListReader list) {
                values = list.readMembers(nodes, at, found[index], members, inField);
            } else if (type.isUnion() && JsonForms.isEmptyCase(field)) {
                values = flags(found[index]);
            } else {
                values = readers.get(index).read(nodes, found[index], inField);
            }
            children.add(
                    field.nullable() && field.hasDefault()
                            ? withDefaults(field, values, found[index], nulls, inField)
                            : values);
        }
        return new StructVector(at.length, children, Selections.any(nulls, at.length) ? nulls : null);
    }

    /** Finds the first node of the best name for each field of one element. */
    private void assign(Nodes nodes, int element, int row, int[][] found, Faults faults) {
        for (int node = element + 1; node < nodes.after(element); node = nodes.after(node)) {
            Name name = nodes.name(node);
            Member member = members.of(name);
            int field = member.field();
            if (field < 0) {
                if (context.sampled() && (name.id() >= 0 || nodes.hasText(node)) && !nodes.isNil(node)) {
                    faults.report(
                            row,
                            name.id() < 0 ? null : name.exact(),
                            null,
                            "is something that no row before had" + context.remedy(""),
                            null);
                }
                continue;
            }
            int first = found[field][row];
            int rank = first == ABSENT
                    ? Integer.MAX_VALUE
                    : members.of(nodes.name(first)).rank();
            if (member.rank() < rank) {
                found[field][row] = node;
            } else if (member.rank() == rank && !(readers.get(field) instanceof ListReader)) {
                faults.in(type.field(field))
                        .report(
                                row,
                                null,
                                "appears more than once"
                                        + context.remedy("; declare a List, or give the exact name with @Column"));
            }
        }
        boolean takesText = textField >= 0 && found[textField][row] == ABSENT;
        if (takesText && (nodes.hasText(element) || nodes.isMixed(element))) {
            found[textField][row] = element;
        } else if (nodes.hasText(element) && (context.sampled() || nodes.after(element) == element + 1)) {
            faults.report(
                    row,
                    null,
                    "holds text, which no field takes"
                            + context.remedy("; declare String, or give the record a field named value"));
        }
    }

    /** A case of a union that has no components is an empty element. */
    private static Vector flags(int[] found) {
        boolean[] nulls = new boolean[found.length];
        long[] ones = new long[found.length];
        for (int i = 0; i < found.length; i++) {
            nulls[i] = found[i] == ABSENT;
            ones[i] = 1;
        }
        return new StructVector(found.length, List.of(new LongVector(found.length, ones, nulls)), nulls);
    }

    private static Vector withDefaults(Field field, Vector values, int[] found, boolean[] nulls, Faults faults) {
        BitSet absent = new BitSet();
        IntStream.range(0, found.length)
                .filter(i -> found[i] == ABSENT && !nulls[i])
                .forEach(absent::set);
        return absent.isEmpty() ? values : Documents.withDefaults(field, values, absent, faults);
    }
}
