package dev.schemas.internal.step;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.expr.Ordering;
import dev.schemas.expr.Window;
import dev.schemas.internal.function.Resolver;
import dev.schemas.internal.plan.Pick;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.plan.Sort;
import dev.schemas.internal.plan.SortKeys;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The verbs that order rows or pick them by their place. */
public final class Orders {
    private Orders() {}

    public static Plan sort(Plan input, List<Ordering> keys) {
        if (keys.isEmpty()) {
            throw new ValidationException("name at least one key");
        }
        return new Sort(input, keys(Resolver.of(input.rowType()), keys));
    }

    static SortKeys keys(Resolver resolver, List<Ordering> keys) {
        return new SortKeys(
                keys.stream()
                        .map(key -> Coercion.sortable(resolver.resolve(key.node())))
                        .toList(),
                keys.stream().map(Ordering::descending).toList());
    }

    public static Plan slice(String step, Plan input, long from, long to) {
        if (count(from) > count(to)) {
            throw new ValidationException("the start, " + from + ", is after the end, " + to);
        }
        if (from > 0) {
            input.requireOrder("this");
        }
        return new Pick(step, input, new Pick.Range(from, to));
    }

    public static Plan tail(Plan input, long rows) {
        input.requireOrder("this");
        return new Pick("tail", input, new Pick.Last(count(rows)));
    }

    /** Picks rows by index, in the order given and as often as given. */
    public static Plan pick(Plan input, long[] indexes) {
        input.requireOrder("this");
        List<Long> ascending = Arrays.stream(indexes)
                .map(Orders::count)
                .sorted()
                .distinct()
                .boxed()
                .toList();
        Plan picked = new Pick("pick", input, new Pick.Listed(ascending));
        if (ascending.equals(Arrays.stream(indexes).boxed().toList())) {
            return picked;
        }
        // Each picked row is repeated for the places at which it was asked for, and sorted by them.
        Map<Long, List<Integer>> places =
                IntStream.range(0, indexes.length).boxed().collect(Collectors.groupingBy(place -> indexes[place]));
        List<List<Integer>> placesByRow = ascending.stream().map(places::get).toList();
        ListType type = new ListType(Scalar.INT32, false);
        Windows windows = new Windows(picked);
        Term lists = Term.total(
                "places",
                type,
                List.of(windows.resolver().resolve(Node.call(Op.ROW_NUMBER))),
                in -> Values.toVector(
                        type,
                        Arrays.stream(in.get(0).asLongs().values(), 0, in.size())
                                .mapToObj(number -> placesByRow.get((int) number - 1))
                                .toList()));
        Plan repeated = Explosions.elements(windows.plan(), lists, false);
        Term place = Term.Column.of(repeated.rowType(), repeated.rowType().size() - 2);
        return new Project(
                "pick",
                new Sort(repeated, new SortKeys(List.of(place), List.of(false))),
                Output.identity(repeated.rowType()).subList(0, input.rowType().size()));
    }

    public static Plan sample(Plan input, double fraction, long seed) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new ValidationException("the fraction must be from 0 to 1, not " + fraction);
        }
        return new Pick("sample", input, new Pick.Sample(fraction, seed, 0));
    }

    /** Keeps the first or last rows of each group, in the flow's order. */
    public static Plan endsOfGroups(Plan input, List<Node> keys, long rows, boolean first) {
        input.requireOrder("this");
        Window window = new Window(keys, List.of(), Window.UNBOUNDED, Window.UNBOUNDED);
        Node number = Node.call(Op.ROW_NUMBER);
        Window directed = first
                ? window
                : new Window(keys, List.of(new Ordering(number, true)), Window.UNBOUNDED, Window.UNBOUNDED);
        Node place = new Node.Call(Op.OVER, List.of(number, new Node.Literal(directed)));
        return Conditions.filter(input, new Node.Call(Op.LE, List.of(place, new Node.Literal(count(rows)))));
    }

    private static long count(long rows) {
        if (rows < 0) {
            throw new ValidationException(rows + " is negative");
        }
        return rows;
    }
}
