package dev.schemas.internal.step;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.expr.Window;
import dev.schemas.internal.aggregate.Aggregates;
import dev.schemas.internal.aggregate.Aggregator;
import dev.schemas.internal.function.Invocation;
import dev.schemas.internal.function.Resolver;
import dev.schemas.internal.plan.Numbered;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.plan.SortKeys;
import dev.schemas.internal.plan.Windowed;
import dev.schemas.internal.term.FieldPath;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Scope;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the expressions of one step, and puts a window step before it for each function that looks at other rows. */
final class Windows {
    private final RowType row;
    private Plan plan;

    /** The column of each window expression that has been resolved and is nothing but one. */
    private final IdentityHashMap<Node, Integer> columns = new IdentityHashMap<>();

    Windows(Plan input) {
        this.row = input.rowType();
        this.plan = input;
    }

    /** Returns the input, with a further column for each window function that has been resolved. */
    Plan plan() {
        return plan;
    }

    /** Takes the columns of the window functions off a step's result. */
    Plan dropColumns(Plan result) {
        return result.rowType().size() == row.size()
                ? result
                : new Project(
                        result.step(), result, Output.identity(result.rowType()).subList(0, row.size()));
    }

    /** Returns the column that holds a window expression which has been resolved. */
    Optional<FieldPath> columnOf(Node node) {
        return Optional.ofNullable(columns.get(node)).map(index -> new FieldPath(List.of(index)));
    }

    Resolver resolver() {
        return resolver(null, List.of());
    }

    private Resolver resolver(@Nullable Window over, List<Term> filters) {
        return new Resolver(
                Scope.of(row), node -> node instanceof Node.Call call ? intercept(call, over, filters) : null);
    }

    private @Nullable Term intercept(Node.Call call, @Nullable Window over, List<Term> filters) {
        Window window = over == null ? Window.ALL : over;
        if (Aggregates.isAggregate(call)) {
            return over == null ? null : aggregate(new Invocation(call, resolver()), over, filters);
        }
        Invocation in = new Invocation(call, resolver());
        return switch (call.op()) {
            case OVER -> {
                Term value = resolver(in.literal(1, Window.class), filters)
                        .resolve(call.arguments().get(0));
                if (value instanceof Term.Column column) {
                    columns.put(call, column.index());
                }
                yield value;
            }
            case WHERE ->
                over == null
                        ? null
                        : resolver(
                                        over,
                                        Stream.concat(filters.stream(), Stream.of(in.term(1)))
                                                .toList())
                                .resolve(call.arguments().get(0));
            case ROW_NUMBER -> rowNumber(call, window);
            case RANK, DENSE_RANK -> {
                if (window.order().isEmpty()) {
                    throw new ValidationException(call + " needs what to rank by: over(window().orderBy(...))");
                }
                yield add(
                        call,
                        window,
                        Literals.of(0),
                        new Windowed.Rank(call.op() == Op.DENSE_RANK),
                        Scalar.INT64,
                        false);
            }
            case LAG, LEAD -> {
                Term value = in.term(0);
                int rows = in.literal(1, Integer.class);
                yield add(
                        call,
                        ordered(call, window),
                        value,
                        new Windowed.Shift(call.op() == Op.LAG ? -rows : rows),
                        value.type(),
                        true);
            }
            case FILL_FORWARD, FILL_BACKWARD -> {
                Term value = in.term(0);
                yield add(
                        call,
                        ordered(call, window),
                        value,
                        new Windowed.Fill(call.op() == Op.FILL_FORWARD),
                        value.type(),
                        value.nullable());
            }
            default -> null;
        };
    }

    private Term rowNumber(Node.Call call, Window window) {
        if (!ordered(call, window).partition().isEmpty() || !window.order().isEmpty()) {
            return add(call, window, Literals.of(0), new Windowed.RowNumber(), Scalar.INT64, false);
        }
        plan = new Numbered(plan, with(Field.required(call.toString(), Scalar.INT64)));
        return lastColumn();
    }

    private Term aggregate(Invocation call, Window window, List<Term> filters) {
        List<Aggregator> found = new ArrayList<>();
        Term finish = call.aggregate(filters, true, aggregator -> {
            found.add(aggregator);
            return new Term.Column(0, aggregator.stateField(aggregator.input().toString()));
        });
        Aggregator aggregator = found.get(0);
        if (!window.isWholePartition()
                && Math.max(window.preceding(), window.following()) == Window.UNBOUNDED
                && aggregator.holdsAllValues()) {
            throw new ValidationException(
                    call.call()
                            + " holds all its values, so its running form would take quadratic time; use moving(rows), or the whole partition");
        }
        if (!window.isWholePartition() || aggregator.order() == Aggregator.Order.NEEDED) {
            ordered(call.call(), window);
        }
        return add(
                call.call(),
                window,
                aggregator.input(),
                new Windowed.Aggregated(aggregator, finish, window.preceding(), window.following()),
                finish.type(),
                finish.nullable());
    }

    private Window ordered(Node.Call call, Window window) {
        if (window.order().isEmpty()) {
            plan.requireOrder(call);
        }
        return window;
    }

    private Term add(Node.Call call, Window window, Term argument, Windowed.Look look, Type type, boolean nullable) {
        List<Term> partition =
                window.partition().stream().map(resolver()::resolve).toList();
        SortKeys order = Orders.keys(resolver(), window.order());
        Field field =
                Output.named(call.toString(), argument).field().withType(type).withNullable(nullable);
        plan = new Windowed(plan, partition, order, argument, look, with(field));
        return lastColumn();
    }

    private RowType with(Field field) {
        return new RowType(Stream.concat(plan.rowType().fields().stream(), Stream.of(field))
                .toList());
    }

    private Term lastColumn() {
        return Term.Column.of(plan.rowType(), plan.rowType().size() - 1);
    }
}
