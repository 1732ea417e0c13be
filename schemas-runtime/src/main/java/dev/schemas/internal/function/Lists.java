package dev.schemas.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.EachValue;
import dev.schemas.expr.Op;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.internal.key.Sorter;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that give parts of lists, or other lists. Positions count from 0, and from -1 at the end. */
final class Lists {
    private Lists() {}

    static Term size(Op op, Term list) {
        boolean test = op == Op.IS_EMPTY;
        return Term.total(op, test ? Scalar.BOOLEAN : Scalar.INT32, List.of(list), in -> {
            ListVector lists = in.get(0).asLists();
            long[] out = new long[in.size()];
            Arrays.setAll(out, row -> test ? (length(lists, row) == 0 ? 1 : 0) : length(lists, row));
            return new LongVector(out.length, out, lists.nulls());
        });
    }

    static Term get(Term list, Term index) {
        return new Term.Apply(Op.GET.toString(), typeOf(list).element(), true, List.of(list, index), false, in -> {
            ListVector lists = in.get(0).asLists();
            LongVector indexes = in.get(1).asLongs();
            int[] picks = new int[in.size()];
            Arrays.setAll(picks, row -> {
                long at = indexes.get(row) + (indexes.get(row) < 0 ? length(lists, row) : 0);
                return indexes.isNull(row) || at < 0 || at >= length(lists, row) ? -1 : lists.offsets()[row] + (int) at;
            });
            return lists.elements().gather(picks, picks.length);
        });
    }

    static Term single(Term list) {
        ListType type = typeOf(list);
        return new Term.Apply(
                Op.SINGLE.toString(),
                type.element(),
                list.nullable() || type.elementNullable(),
                List.of(list),
                true,
                in -> {
                    ListVector lists = in.get(0).asLists();
                    int[] picks = new int[in.size()];
                    for (int row = 0; row < picks.length; row++) {
                        picks[row] = length(lists, row) == 1 ? lists.offsets()[row] : -1;
                        if (picks[row] < 0 && !lists.isNull(row)) {
                            in.faults()
                                    .report(
                                            row,
                                            null,
                                            "the list has " + length(lists, row)
                                                    + " elements, not one; head() takes the first");
                        }
                    }
                    return lists.elements().gather(picks, picks.length);
                });
    }

    static Term slice(Term list, Term from, Term to) {
        return Term.total(Op.SLICE, list.type(), List.of(list, from, to), in -> {
            ListVector lists = in.get(0).asLists();
            LongVector starts = in.get(1).asLongs();
            LongVector ends = in.get(2).asLongs();
            return keep(lists, lists.elements(), in.nulls(), (row, element) -> {
                int at = element - lists.offsets()[row];
                int length = length(lists, row);
                return (starts.get(row) < 0 ? at - length : at) >= starts.get(row)
                        && (ends.get(row) < 0 ? at - length : at) < ends.get(row);
            });
        });
    }

    static Term distinct(Term list) {
        return Term.total(Op.DISTINCT, list.type(), List.of(list), in -> {
            ListVector lists = in.get(0).asLists();
            return keep(lists, lists.elements(), lists.nulls(), firstOccurrences(lists));
        });
    }

    /** Returns the test, to be made in order, of whether an element is the first of its value in its list. */
    static ElementTest firstOccurrences(ListVector lists) {
        KeyTable table = new KeyTable();
        int[] values = table.add(List.of(lists.elements()), lists.elements().size());
        int[] seenUpTo = new int[table.size()];
        return (row, element) -> {
            boolean first = seenUpTo[values[element]] <= row;
            seenUpTo[values[element]] = row + 1;
            return first;
        };
    }

    static Term filter(Invocation call) {
        Term list = call.list(0);
        Term condition = Coercion.condition(call.inside(list).term(1));
        return Term.total(Op.FILTER, list.type(), List.of(withElements(call, list, List.of(condition))), in -> {
            ListVector lists = in.get(0).asLists();
            StructVector pairs = lists.elements().asStructs();
            LongVector kept = pairs.child(1).asLongs();
            return keep(
                    lists,
                    pairs.child(0),
                    lists.nulls(),
                    (row, element) -> !kept.isNull(element) && kept.get(element) != 0);
        });
    }

    /** Takes the list, whether each key descends, and the keys. */
    static Term sort(Invocation call) {
        Term list = call.list(0);
        Invocation inside = call.inside(list);
        List<Term> keys = IntStream.range(2, call.count())
                .mapToObj(i -> Coercion.sortable(inside.term(i)))
                .toList();
        List<?> directions = call.literal(1, List.class);
        List<Boolean> descending = Stream.concat(
                        Stream.of(false), directions.stream().map(Boolean.class::cast))
                .toList();
        return Term.total(Op.SORT_BY, list.type(), List.of(withElements(call, list, keys)), in -> {
            ListVector lists = in.get(0).asLists();
            List<Vector> columns = new ArrayList<>(lists.elements().asStructs().children());
            int[] owners = owners(lists);
            Vector elements = columns.set(
                    0,
                    new LongVector(
                            owners.length, Arrays.stream(owners).asLongStream().toArray(), null));
            int[] order = Sorter.sort(columns, descending, owners.length, owners.length);
            return new ListVector(lists.size(), lists.offsets(), elements.gather(order, order.length), lists.nulls());
        });
    }

    /** Lists structs of each element and some values of it, so that the list is computed once. */
    private static Term withElements(Invocation call, Term list, List<Term> values) {
        int depth = call.resolver().scope().depth();
        List<Output> members = Stream.concat(Stream.of(new Term.Element(list, depth)), values.stream())
                .map(term -> Output.named("", term))
                .toList();
        return new Term.Each(list, depth, Composites.struct(members));
    }

    static Term reversed(Term list) {
        return Term.total(Op.REVERSED, list.type(), List.of(list), in -> {
            ListVector lists = in.get(0).asLists();
            int[] offsets = lists.offsets();
            int[] picks = owners(lists);
            Arrays.setAll(picks, element -> offsets[picks[element]] + offsets[picks[element] + 1] - 1 - element);
            return new ListVector(lists.size(), offsets, lists.elements().gather(picks, picks.length), lists.nulls());
        });
    }

    static Term flatten(Term list) {
        Coercion.require(list, type -> ((ListType) type).element() instanceof ListType, Op.FLATTEN, "a list of lists");
        return Term.total(
                Op.FLATTEN,
                typeOf(list).element(),
                List.of(list),
                in -> flattened(in.get(0).asLists()));
    }

    static Term appendAll(Term first, Term second) {
        Term pair = Composites.list(List.of(
                first,
                Coercion.require(
                        Literals.adapt(second, first.type()),
                        ListType.class::isInstance,
                        Op.APPEND_ALL,
                        "a list; make one with listOf")));
        return new Term.Apply(
                Op.APPEND_ALL.toString(),
                typeOf(pair).element(),
                typeOf(pair).elementNullable(),
                List.of(pair),
                false,
                in -> {
                    ListVector pairs = in.get(0).asLists();
                    boolean[] nulls = new boolean[in.size()];
                    for (int row = 0; row < nulls.length; row++) {
                        nulls[row] = pairs.elements().isNull(2 * row)
                                || pairs.elements().isNull(2 * row + 1);
                    }
                    return Selections.any(nulls, nulls.length)
                            ? flattened(pairs).withNulls(nulls)
                            : flattened(pairs);
                });
    }

    private static ListVector flattened(ListVector outer) {
        ListVector inner = outer.elements().asLists();
        int[] offsets = new int[outer.size() + 1];
        Arrays.setAll(offsets, row -> inner.offsets()[outer.offsets()[row]]);
        return new ListVector(outer.size(), offsets, inner.elements(), outer.nulls());
    }

    static Term join(Term list, String separator) {
        Coercion.require(list, type -> !((ListType) type).element().isNested(), Op.JOIN, "a list of single values");
        byte[] mark = separator.getBytes(UTF_8);
        Term texts = Coercion.cast(list, new ListType(Scalar.TEXT, typeOf(list).elementNullable()));
        return Term.total(Op.JOIN, Scalar.TEXT, List.of(texts), in -> {
            ListVector lists = in.get(0).asLists();
            BytesVector parts = lists.elements().asBytes();
            TextBuffer buffer = new TextBuffer();
            return EachValue.build(Scalar.TEXT, in.size(), lists.nulls(), in.faults(), (row, out) -> {
                buffer.clear();
                int gap = 0;
                for (int part = lists.offsets()[row]; part < lists.offsets()[row + 1]; part++) {
                    if (!parts.isNull(part)) {
                        buffer.add(mark, 0, gap);
                        buffer.add(parts.data(), parts.offsets()[part], parts.offsets()[part + 1]);
                        gap = mark.length;
                    }
                }
                buffer.appendTo((BytesBuilder) out);
            });
        });
    }

    @FunctionalInterface
    interface ElementTest {
        boolean test(int row, int element);
    }

    /** Returns the lists of those of {@code elements}, which lie as the lists' own do, that pass a test. */
    private static ListVector keep(ListVector lists, Vector elements, boolean @Nullable [] nulls, ElementTest test) {
        int[] offsets = new int[lists.size() + 1];
        int[] picks = new int[elements.size()];
        int count = 0;
        for (int row = 0; row < lists.size(); row++) {
            for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                if ((nulls == null || !nulls[row]) && test.test(row, element)) {
                    picks[count++] = element;
                }
            }
            offsets[row + 1] = count;
        }
        return new ListVector(lists.size(), offsets, elements.gather(picks, count), nulls);
    }

    /** Returns the row of each element. */
    static int[] owners(ListVector lists) {
        int[] owners = new int[lists.elements().size()];
        for (int row = 0; row < lists.size(); row++) {
            Arrays.fill(owners, lists.offsets()[row], lists.offsets()[row + 1], row);
        }
        return owners;
    }

    static int length(ListVector lists, int row) {
        return lists.offsets()[row + 1] - lists.offsets()[row];
    }

    static ListType typeOf(Term list) {
        return (ListType) list.type();
    }
}
