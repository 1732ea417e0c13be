package dev.schemas.internal.function;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** The functions that text, lists, maps and structs share by name, and those of maps and unions. */
final class Containers {
    private Containers() {}

    static Term size(Invocation call) {
        Term value = call.term(0);
        if (call.op() == Op.IS_EMPTY && value.type().layout() == Layout.BYTES) {
            return TextSearches.isEmpty(value);
        }
        Term list = value.type() instanceof MapType ? Composites.entries(value) : value;
        return Lists.size(
                call.op(),
                Coercion.require(list, ListType.class::isInstance, call.op(), "a list or a map; text has length()"));
    }

    /** Computes {@code contains} or {@code indexOf}. */
    static Term search(Invocation call) {
        Term value = call.term(
                0, type -> type.isTextual() || type instanceof ListType, "text or a list; a map has containsKey");
        if (value.type() instanceof ListType) {
            return searchList(call.op(), value, call.term(1));
        }
        return call.op() == Op.CONTAINS
                ? TextSearches.contains(value, call.text(1))
                : TextSearches.indexOf(value, call.text(1));
    }

    static Term containsKey(Invocation call) {
        return searchList(call.op(), part(Op.KEYS, map(call)), call.term(1));
    }

    private static Term searchList(Op op, Term list, Term wanted) {
        Term needle = Coercion.unify(List.of(new Term.Element(list, 0), wanted)).get(1);
        Term haystack = Coercion.cast(
                list, new ListType(needle.type(), Lists.typeOf(list).elementNullable()));
        boolean position = op == Op.INDEX_OF;
        return Term.total(op, position ? Scalar.INT32 : Scalar.BOOLEAN, List.of(haystack, needle), in -> {
            ListVector lists = in.get(0).asLists();
            int[] found = firstMatches(lists.offsets(), lists.elements(), in.get(1));
            long[] out = new long[in.size()];
            Arrays.setAll(
                    out,
                    row -> found[row] < 0 ? (position ? -1 : 0) : position ? found[row] - lists.offsets()[row] : 1);
            return new LongVector(out.length, out, in.nulls());
        });
    }

    /** Returns for each row the first of its elements that is the same as its needle, or -1. */
    private static int[] firstMatches(int[] offsets, Vector elements, Vector needles) {
        KeyTable table = new KeyTable();
        int[] wanted = table.add(List.of(needles), needles.size());
        int[] values = table.find(List.of(elements), elements.size());
        int[] found = new int[needles.size()];
        for (int row = 0; row < found.length; row++) {
            int element = offsets[row];
            while (element < offsets[row + 1] && values[element] != wanted[row]) {
                element++;
            }
            found[row] = element < offsets[row + 1] ? element : -1;
        }
        return found;
    }

    static Term get(Invocation call) {
        Term value = call.term(0, Type::isNested, "a list, a map or a nested record");
        if (value.type() instanceof ListType) {
            return Lists.get(value, call.integer(1));
        }
        if (value.type() instanceof RowType struct) {
            return new Term.Member(value, member(value, struct, call.literal(1, String.class), "field"));
        }
        MapType type = (MapType) value.type();
        Term key = Coercion.unify(List.of(new Term.Element(part(Op.KEYS, value), 0), call.term(1)))
                .get(1);
        Term map = Coercion.cast(value, new MapType(key.type(), type.value(), type.valueNullable()));
        return new Term.Apply(call.op().toString(), type.value(), true, List.of(map, key), false, in -> {
            MapVector maps = in.get(0).asMaps();
            return maps.values().gather(firstMatches(maps.offsets(), maps.keys(), in.get(1)), in.size());
        });
    }

    static Term map(Invocation call) {
        return call.term(0, MapType.class::isInstance, "a map");
    }

    /** Lists the keys or the values of a map. */
    static Term part(Op op, Term map) {
        MapType type = (MapType) map.type();
        boolean keys = op == Op.KEYS;
        return Term.total(
                op,
                keys ? new ListType(type.key(), false) : new ListType(type.value(), type.valueNullable()),
                List.of(map),
                in -> {
                    MapVector maps = in.get(0).asMaps();
                    return new ListVector(
                            maps.size(), maps.offsets(), keys ? maps.keys() : maps.values(), maps.nulls());
                });
    }

    static Term isCase(Invocation call) {
        Term union = union(call);
        int index = member(union, (RowType) union.type(), call.literal(1, String.class), "case");
        return Term.total(call.op(), Scalar.BOOLEAN, List.of(union), in -> {
            Vector chosen = in.get(0).asStructs().child(index);
            long[] out = new long[in.size()];
            Arrays.setAll(out, row -> chosen.isNull(row) ? 0 : 1);
            return new LongVector(out.length, out, in.nulls());
        });
    }

    static Term caseName(Invocation call) {
        Term union = union(call);
        List<String> names = ((RowType) union.type()).columns();
        return Term.total(call.op(), Scalar.TEXT, List.of(union), in -> {
            List<Vector> cases = in.get(0).asStructs().children();
            int[] picks = new int[in.size()];
            for (int row = 0; row < picks.length; row++) {
                picks[row] = cases.size() - 1;
                while (picks[row] >= 0 && cases.get(picks[row]).isNull(row)) {
                    picks[row]--;
                }
            }
            return DictionaryVector.picking(Values.toVector(Scalar.TEXT, names).asBytes(), picks, picks.length);
        });
    }

    private static Term union(Invocation call) {
        return call.term(0, type -> type instanceof RowType row && row.isUnion(), "a union");
    }

    private static int member(Term holder, RowType struct, String name, String what) {
        List<Integer> found = Lookup.named(struct, name);
        found = found.isEmpty() ? Lookup.similar(struct, name, null, field -> true) : found;
        if (found.isEmpty()) {
            throw new ValidationException(holder + " has no " + what + " " + Messages.quote(name)
                    + Messages.suggestion(name, struct.columns()) + " It has: " + Messages.list(struct.columns()));
        }
        return Lookup.only(struct, found, Messages.quote(name));
    }
}
