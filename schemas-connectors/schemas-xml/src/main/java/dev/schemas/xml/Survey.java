package dev.schemas.xml;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.text.JsonForms;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares the fields with the members of a document's first rows, at every depth. */
final class Survey {
    private final RowType type;
    private final StructReader reader;
    private final String path;
    private final BitSet seen = new BitSet();
    private final Set<String> unmatched = new LinkedHashSet<>();
    private final Map<Integer, Survey> inside = new TreeMap<>();
    private boolean hasRows;

    Survey(RowType type, StructReader reader, String path) {
        this.type = type;
        this.reader = reader;
        this.path = path;
    }

    void offer(Nodes nodes, int element) {
        hasRows |= !nodes.isNil(element);
        if ((nodes.hasText(element) || nodes.isMixed(element))
                && reader.members().textField() >= 0) {
            seen.set(reader.members().textField());
        }
        for (int node = element + 1; node < nodes.after(element); node = nodes.after(node)) {
            Members.Member member = reader.members().of(nodes.name(node));
            if (member.field() >= 0) {
                seen.set(member.field());
                offerMember(nodes, node, member);
            } else if (nodes.name(node).id() >= 0) {
                unmatched.add(nodes.name(node).exact());
            }
        }
    }

    /** Tells whether more rows could settle a doubt. */
    boolean lacksRequired() {
        return lacking().findAny().isPresent() || inside.values().stream().anyMatch(Survey::lacksRequired);
    }

    /** Refuses rows of which none has a required field, or any field at all. */
    void check(String source) {
        List<Field> lacking = lacking().toList();
        if (lacking.isEmpty() && path.isEmpty() && seen.isEmpty() && !unmatched.isEmpty()) {
            lacking = type.fields();
        }
        if (!lacking.isEmpty()) {
            Field first = lacking.get(0);
            throw new ValidationException(
                    source + ": the rows have no element or attribute "
                            + Messages.list(lacking.stream()
                                    .map(field -> Messages.quote(path + field.column()))
                                    .toList())
                            + " for "
                            + Messages.list(lacking.stream().map(Field::label).toList())
                            + Messages.suggestion(first.column(), unmatched)
                            + (unmatched.isEmpty() ? "" : " No field takes: " + Messages.list(unmatched) + ".")
                            + " Name it with @Column, or give the field a @Default or make it Optional, or say which element is a row with element(path)");
        }
        inside.values().forEach(survey -> survey.check(source));
    }

    Stream<String> ignored() {
        return Stream.concat(
                unmatched.stream().map(name -> path + name),
                inside.values().stream().flatMap(Survey::ignored));
    }

    Stream<String> absent() {
        return Stream.concat(
                unseen().map(field -> path + field.column()),
                inside.values().stream().flatMap(Survey::absent));
    }

    private Stream<Field> unseen() {
        return IntStream.range(0, type.size())
                .filter(i -> hasRows && !seen.get(i))
                .mapToObj(type::field);
    }

    /** A list may be empty in every row, but not while there is a member that may be it under another name. */
    private Stream<Field> lacking() {
        return unseen().filter(
                        field -> field.isRequired() && !(field.type() instanceof ListType && unmatched.isEmpty()));
    }

    private void offerMember(Nodes nodes, int node, Members.Member member) {
        Field field = type.field(member.field());
        ValueReader values = reader.readerOf(member.field());
        if (values instanceof StructReader record && !JsonForms.isEmptyCase(field)) {
            within(member.field(), (RowType) field.type(), record).offer(nodes, node);
        } else if (values instanceof ListReader list && list.items() instanceof StructReader record) {
            Survey items =
                    within(member.field(), (RowType) ListReader.itemOf(field).type(), record);
            if (member.singular() || !list.isWrapper(nodes, node, true)) {
                items.offer(nodes, node);
                return;
            }
            for (int child = nodes.content(node); child < nodes.after(node); child = nodes.after(child)) {
                if (nodes.isElement(child)) {
                    items.offer(nodes, child);
                }
            }
        }
    }

    private Survey within(int field, RowType record, StructReader records) {
        return inside.computeIfAbsent(
                field,
                absent -> new Survey(record, records, path + type.field(field).column() + "."));
    }
}
