package dev.schemas.xml;

import dev.schemas.error.DataException;
import dev.schemas.file.DataFile;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** What the elements or attributes at one path have shown. */
final class Shape {
    private final AtomicInteger fieldsLeft;
    private final Map<String, Shape> members = new LinkedHashMap<>();
    private final TypeInference values = TypeInference.plain();
    private Name name = Name.TEXT;
    private boolean hasText;
    private boolean hasEmpty;
    private boolean hasNil;
    private boolean isMixed;
    private boolean repeats;
    private long count;

    /** How many of its parent's elements had this member, and the last that did. */
    private long present;

    private long lastParent;

    Shape(AtomicInteger fieldsLeft) {
        this.fieldsLeft = fieldsLeft;
    }

    void offerRows(DataFile file, Nodes block) {
        for (int row = 0; row < block.rows(); row++) {
            offer(block, block.root(row));
            if (fieldsLeft.get() < 0) {
                throw new DataException(file + ":" + block.lines()[row]
                        + ": the rows have too many different members; give a schema, or raise maxColumns");
            }
        }
    }

    /** Returns the record that keeps every member. With {@code sampled}, it leaves room for the values not seen. */
    RowType record(boolean sampled) {
        Map<String, Long> uses = members.values().stream()
                .collect(Collectors.groupingBy(member -> Names.matchKey(member.name.local()), Collectors.counting()));
        List<Field> fields = new ArrayList<>();
        for (Shape member : members.values()) {
            boolean shared = uses.getOrDefault(Names.matchKey(member.name.local()), 0L) > 1;
            Type type = member.type(sampled, !member.repeats);
            boolean nullable = member.isNullable(type);
            fields.add(Field.required(
                            shared ? member.name.exact() : member.name.local(),
                            member.repeats ? new ListType(type, sampled || nullable) : type)
                    .withNullable(sampled || (!member.repeats && (nullable || member.present < count))));
        }
        if (hasText || isMixed) {
            Type type = isMixed ? Scalar.TEXT : values.type();
            fields.add(Field.optional(uses.containsKey("value") ? Members.OWN_TEXT : "value", type));
        }
        return new RowType(fields);
    }

    private void offer(Nodes nodes, int node) {
        if (nodes.isNil(node)) {
            hasNil = true;
            return;
        }
        count++;
        isMixed = isMixed || nodes.isMixed(node);
        int start = nodes.trimmedStart(nodes.start(node), nodes.end(node));
        int end = nodes.trimmedEnd(start, nodes.end(node));
        hasText |= start < end;
        hasEmpty |= start == end;
        if (start < end && !values.isSurelyText()) {
            values.offer(nodes.text.data(), start, end);
        }
        for (int child = node + 1; child < nodes.after(node) && fieldsLeft.get() >= 0; child = nodes.after(child)) {
            if (nodes.name(child).id() >= 0) {
                Shape member = memberOf(nodes.name(child));
                member.repeats |= member.lastParent == count;
                member.present += member.lastParent == count ? 0 : 1;
                member.lastParent = count;
                member.offer(nodes, child);
            }
        }
    }

    private Shape memberOf(Name member) {
        return members.computeIfAbsent(member.exact(), absent -> {
            fieldsLeft.decrementAndGet();
            Shape shape = new Shape(fieldsLeft);
            shape.name = member;
            return shape;
        });
    }

    private Type type(boolean sampled, boolean mayWrap) {
        boolean hasAttributes = members.values().stream().anyMatch(member -> member.name.isAttribute());
        // Markup within text, and text in place of markup, is kept as it stands.
        if (members.isEmpty() || (!hasAttributes && (isMixed || hasText))) {
            return members.isEmpty() ? values.type() : Scalar.TEXT;
        }
        Shape only = members.values().iterator().next();
        boolean wraps = mayWrap
                && members.size() == 1
                && !hasAttributes
                && (only.repeats || only.name.local().equals(Markup.ITEM))
                && !only.members.containsKey(only.name.exact());
        if (wraps) {
            Type item = only.type(sampled, false);
            return new ListType(item, sampled || only.isNullable(item));
        }
        return record(sampled);
    }

    private boolean isNullable(Type type) {
        return hasNil || (hasEmpty && !type.isNested() && type != Scalar.TEXT);
    }
}
