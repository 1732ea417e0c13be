package dev.schemas.internal.function;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Arguments;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The rules of the expressions that make structs, lists of structs and maps. */
final class Constructors {
    private Constructors() {}

    static Term struct(Invocation call) {
        return Composites.struct(members(call));
    }

    /** Lays lists of one length side by side. */
    static Term zip(Invocation call) {
        List<Output> lists = members(call);
        Output.terms(lists).forEach(list -> Coercion.require(list, ListType.class::isInstance, call.op(), "lists"));
        RowType element = new RowType(lists.stream()
                .map(list -> list.field()
                        .withType(Lists.typeOf(list.term()).element())
                        .withNullable(Lists.typeOf(list.term()).elementNullable()))
                .toList());
        return Term.partial(call.op(), new ListType(element, false), Output.terms(lists), Constructors::zipped);
    }

    static Term map(Term keys, Term values) {
        Coercion.require(
                keys, type -> !((ListType) type).element().isNested(), Op.MAP_OF, "keys that are single values");
        Type key = Lists.typeOf(keys).element();
        MapType type = new MapType(
                key, Lists.typeOf(values).element(), Lists.typeOf(values).elementNullable());
        return Term.partial(Op.MAP_OF, type, List.of(keys, values), in -> {
            ListVector entries = zipped(in);
            Vector names = entries.elements().asStructs().child(0);
            Lists.ElementTest isNew = Lists.firstOccurrences(new ListVector(in.size(), entries.offsets(), names, null));
            int[] owners = Lists.owners(entries);
            for (int entry = 0; entry < owners.length; entry++) {
                if (names.isNull(entry)) {
                    in.faults().report(owners[entry], null, "a key of the map is null");
                } else if (!isNew.test(owners[entry], entry)) {
                    in.faults().report(owners[entry], TextPrinter.show(key, names, entry), "is a key of the map twice");
                }
            }
            return new MapVector(entries);
        });
    }

    private static ListVector zipped(Arguments in) {
        List<ListVector> lists = IntStream.range(0, in.count())
                .mapToObj(i -> in.get(i).asLists())
                .toList();
        boolean[] given = in.nulls();
        boolean[] nulls = given == null ? new boolean[in.size()] : Arrays.copyOf(given, in.size());
        for (ListVector list : lists) {
            for (int row = 0; row < nulls.length; row++) {
                if (!nulls[row] && Lists.length(list, row) != Lists.length(lists.get(0), row)) {
                    in.faults()
                            .report(
                                    row,
                                    null,
                                    "the lists have " + Lists.length(lists.get(0), row) + " and "
                                            + Lists.length(list, row) + " elements");
                    nulls[row] = true;
                }
            }
        }
        List<ListVector> even = Selections.any(nulls, nulls.length)
                ? lists.stream().map(list -> list.withNulls(nulls)).toList()
                : lists;
        ListVector first = even.get(0);
        StructVector structs = new StructVector(
                first.elements().size(), even.stream().map(ListVector::elements).toList(), null);
        return new ListVector(in.size(), first.offsets(), structs, first.nulls());
    }

    /** Resolves pairs of a value and what names it: the target of its {@code as}, or itself. */
    private static List<Output> members(Invocation call) {
        List<Output> members = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int i = 0; i < call.count(); i += 2) {
            Term value = call.term(i);
            String name = nameOf(call, i);
            if (!names.add(name)) {
                throw new ValidationException(
                        call.op() + " was given two fields called " + Messages.quote(name) + "; rename one with as");
            }
            members.add(Output.named(name, value));
        }
        return members;
    }

    private static String nameOf(Invocation call, int index) {
        Node value = call.call().arguments().get(index);
        Node target = call.call().arguments().get(index + 1);
        if (target instanceof Node.Literal literal && literal.value() instanceof String name) {
            return name;
        }
        if (!Lookup.isPath(value)) {
            throw new ValidationException(value + " is computed, so give it a name with as");
        }
        RowType row = call.resolver().scope().row();
        return Lookup.path(row, value).fieldIn(row).column();
    }
}
