package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.denseRank;
import static dev.schemas.Exprs.partitionBy;
import static dev.schemas.Exprs.rank;
import static dev.schemas.Exprs.rowNumber;
import static dev.schemas.Exprs.when;

import dev.schemas.Exprs;
import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.expr.Col;
import dev.schemas.expr.Condition;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Ordering;
import dev.schemas.expr.Projection;
import dev.schemas.expr.SortKey;
import dev.schemas.expr.Window;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A flow and the SQL that means the same, grown together by random steps. */
record RandomQuery(Flow<Row> flow, String sql, boolean sorted) {
    private static final AtomicInteger NAMES = new AtomicInteger();

    /** An expression and its SQL. */
    private record Both(Expr expr, String sql) {
        Col col() {
            return new Col(expr.node());
        }
    }

    RandomQuery step(Random random, RandomQuery other) {
        return switch (random.nextInt(11)) {
            case 0, 1 -> {
                Both condition = condition(random, 2);
                yield new RandomQuery(flow.filter(condition.col()), from("*") + " where " + condition.sql, false);
            }
            case 2 -> add(value(random));
            case 3 -> aggregate(random, false);
            case 4, 5 -> join(random, other);
            case 6 -> new RandomQuery(flow.distinct(), from("distinct *"), false);
            case 7 -> {
                int from = random.nextInt(3) * 2;
                int count = random.nextInt(60);
                RandomQuery ordered = sort(random);
                yield new RandomQuery(
                        ordered.flow.slice(from, from + count),
                        ordered.sql + " limit " + count + " offset " + from,
                        true);
            }
            case 8 -> {
                String[] kept =
                        shuffled(random).stream().limit(1 + random.nextInt(4)).toArray(String[]::new);
                yield new RandomQuery(flow.select(kept), from(String.join(", ", kept)), false);
            }
            case 9 -> {
                Both condition = condition(random, 1);
                yield new RandomQuery(
                        flow.union(flow.filter(condition.col())),
                        from("*") + " union all " + from("*") + " where " + condition.sql,
                        false);
            }
            default -> window(random);
        };
    }

    private String from(String columns) {
        return "select " + columns + " from (" + sql + ")";
    }

    private static String fresh() {
        return "c" + NAMES.incrementAndGet();
    }

    private RandomQuery add(Both value) {
        String name = fresh();
        return new RandomQuery(flow.add(name, value.expr), from("*, " + value.sql + " as " + name), false);
    }

    private List<String> shuffled(Random random) {
        List<String> names = new ArrayList<>(flow.rowType().columns());
        Collections.shuffle(names, random);
        return names;
    }

    private Field field(Random random, Predicate<Type> test) {
        List<Field> fitting = flow.rowType().fields().stream()
                .filter(field -> test.test(field.type()))
                .toList();
        return fitting.isEmpty() ? null : fitting.get(random.nextInt(fitting.size()));
    }

    private static Both both(Field field) {
        return new Both(col(field.column()), field.column());
    }

    private Both condition(Random random, int depth) {
        Field field = field(random, type -> true);
        int kind = random.nextInt(depth > 0 ? 7 : 4);
        if (kind == 0) {
            return new Both(col(field.column()).isNull(), "(" + field.column() + " is null)");
        }
        if (kind < 4) {
            return comparison(
                    random,
                    both(field),
                    random.nextBoolean()
                            ? literal(random, field.type())
                            : both(field(random, type -> goTogether(type, field.type()))),
                    field.type());
        }
        Both a = condition(random, depth - 1);
        Both b = condition(random, depth - 1);
        return switch (kind) {
            case 4 -> new Both(a.col().and(b.col()), "(" + a.sql + " and " + b.sql + ")");
            case 5 -> new Both(a.col().or(b.col()), "(" + a.sql + " or " + b.sql + ")");
            default -> new Both(a.col().not(), "(not " + a.sql + ")");
        };
    }

    private static boolean goTogether(Type a, Type b) {
        return a.equals(b) || (a.isNumeric() && b.isNumeric() && !a.isFloating() && !b.isFloating());
    }

    private static Both comparison(Random random, Both a, Both b, Type type) {
        int op = random.nextInt(6);
        Col left = a.col();
        Expr expr = List.of(
                        left.eq(b.expr),
                        left.ne(b.expr),
                        left.lt(b.expr),
                        left.le(b.expr),
                        left.gt(b.expr),
                        left.ge(b.expr))
                .get(op);
        return new Both(
                expr, compared(a.sql, List.of("=", "<>", "<", "<=", ">", ">=").get(op), b.sql, type));
    }

    /** DuckDB orders NaN above all numbers in comparisons; we follow IEEE. */
    private static String compared(String a, String op, String b, Type type) {
        String plain = "(" + a + " " + op + " " + b + ")";
        return !type.isFloating()
                ? plain
                : "(case when " + a + " is null or " + b + " is null then null when isnan(" + a + ") or isnan(" + b
                        + ") then " + op.equals("<>") + " else " + plain + " end)";
    }

    private static Both literal(Random random, Type type) {
        Object value = RandomRows.value(random, type);
        return new Both(Exprs.value(value), RandomRows.sql(value));
    }

    private Both value(Random random) {
        Field field = field(random, type -> true);
        Both a = both(field);
        Both b = both(field(random, type -> type.equals(field.type())));
        int kind = random.nextInt(5);
        if (kind < 3
                && field.type().isNumeric()
                && !(field.type() instanceof DecimalType decimal && decimal.precision() > 16)) {
            String left = field.type().isInteger() ? a.sql + "::bigint" : a.sql;
            int factor = random.nextInt(7) - 3;
            return List.of(
                            new Both(a.col().plus(b.expr), left + " + " + b.sql),
                            new Both(a.col().minus(b.expr), left + " - " + b.sql),
                            new Both(a.col().times(factor), left + " * " + factor))
                    .get(kind);
        }
        Both condition = condition(random, 1);
        return kind % 2 == 0
                ? new Both(a.col().orElse(b.expr), "coalesce(" + a.sql + ", " + b.sql + ")")
                : new Both(
                        when(condition.col(), a.expr).otherwise(b.expr),
                        "case when " + condition.sql + " then " + a.sql + " else " + b.sql + " end");
    }

    private Both aggregateOf(Random random, boolean inexact) {
        Field field = field(random, type -> true);
        Col value = col(field.column());
        List<Both> choices = new ArrayList<>(List.of(
                new Both(count(), "count(*)"),
                new Both(value.count(), "count(%s)"),
                new Both(value.min(), "min(%s)"),
                new Both(value.max(), "max(%s)"),
                new Both(value.countDistinct(), "count(distinct %s)")));
        if (field.type().isNumeric()) {
            choices.addAll(Collections.nCopies(3, new Both(value.sum(), "sum(%s)")));
        }
        if (inexact && field.type().isNumeric() && !field.type().isFloating()) {
            choices = List.of(
                    new Both(value.mean(), "avg(%s)"),
                    new Both(value.median(), "median(%s::double)"),
                    new Both(value.quantile(0.9), "quantile_cont(%s::double, 0.9)"),
                    new Both(value.variance(), "var_samp(%s)"),
                    new Both(value.standardDeviation(), "stddev_samp(%s)"));
        }
        Both chosen = choices.get(random.nextInt(choices.size()));
        String text = chosen.sql.replace("%s", field.column());
        Both filter = condition(random, 0);
        return random.nextInt(4) > 0
                ? new Both(chosen.expr, text)
                : new Both(chosen.col().where(filter.col()), text + " filter (where " + filter.sql + ")");
    }

    /** Groups; aggregates that round are taken only at the end of a query, where they are compared with a tolerance. */
    RandomQuery aggregate(Random random, boolean inexact) {
        List<String> keys = shuffled(random).stream().limit(random.nextInt(3)).toList();
        List<Projection> aggregates = new ArrayList<>();
        List<String> columns = new ArrayList<>(keys);
        for (int i = 1 + random.nextInt(3); i > 0; i--) {
            Both aggregate = aggregateOf(random, inexact);
            String name = fresh();
            aggregates.add(aggregate.expr.as(name));
            columns.add(aggregate.sql + " as " + name);
        }
        return new RandomQuery(
                flow.groupBy(keys.toArray(String[]::new)).aggregate(aggregates.toArray(Projection[]::new)),
                from(String.join(", ", columns)) + (keys.isEmpty() ? "" : " group by " + String.join(", ", keys)),
                false);
    }

    private RandomQuery join(Random random, RandomQuery table) {
        String prefix = fresh();
        RandomQuery other = new RandomQuery(
                table.flow.rename(Fields.all(), name -> prefix + name),
                table.from(table.flow.rowType().columns().stream()
                        .map(name -> name + " as " + prefix + name)
                        .collect(Collectors.joining(", "))),
                false);
        Both on = null;
        for (int i = 1 + random.nextInt(2); i > 0; i--) {
            Field mine = field(random, type -> true);
            Field theirs = other.field(random, type -> goTogether(type, mine.type()));
            Both next = on != null && random.nextBoolean()
                    ? comparison(random, both(mine), both(theirs), mine.type())
                    : new Both(
                            col(theirs.column()).eq(col(mine.column())),
                            compared(mine.column(), "=", theirs.column(), mine.type()));
            on = on == null ? next : new Both(on.col().and(next.col()), on.sql + " and " + next.sql);
        }
        int kind = random.nextInt(6);
        List<BiFunction<Flow<?>, Condition, Flow<Row>>> joins =
                List.of(flow::join, flow::leftJoin, flow::rightJoin, flow::fullJoin, flow::semiJoin, flow::antiJoin);
        return new RandomQuery(
                joins.get(kind).apply(other.flow, on.col()),
                from("*") + " "
                        + List.of("inner", "left", "right", "full", "semi", "anti")
                                .get(kind) + " join (" + other.sql + ") on " + on.sql,
                false);
    }

    /** Sorts by all columns, so that only equal rows tie. */
    RandomQuery sort(Random random) {
        List<SortKey> keys = shuffled(random).stream()
                .<SortKey>map(name ->
                        random.nextBoolean() ? col(name).desc() : col(name).asc())
                .toList();
        return new RandomQuery(
                flow.sortBy(keys.toArray(SortKey[]::new)), from("*") + " order by " + orderSql(keys), true);
    }

    private static String orderSql(List<SortKey> keys) {
        return keys.stream()
                .map(key -> key.node() + (Ordering.of(key).descending() ? " desc" : "") + " nulls last")
                .collect(Collectors.joining(", "));
    }

    RandomQuery window(Random random) {
        String key = random.nextInt(4) == 0 ? null : field(random, type -> true).column();
        String by = key == null ? "" : "partition by " + key;
        Both value = both(field(random, type -> true));
        List<SortKey> order = shuffled(random).stream()
                .<SortKey>map(name ->
                        random.nextBoolean() ? col(name).desc() : col(name).asc())
                .toList();
        Window whole = key == null ? Window.ALL : partitionBy(col(key));
        Window ordered = whole.orderBy(order.toArray(SortKey[]::new));
        String over = " over (" + by + " order by " + orderSql(order);
        String byOne = " over (" + by + " order by " + orderSql(order.subList(0, 1)) + ")";
        Both aggregate = aggregateOf(random, false);
        int before = random.nextInt(random.nextBoolean() ? 6 : 90);
        int after = random.nextInt(random.nextBoolean() ? 3 : 90);
        return add(
                switch (random.nextInt(11)) {
                    case 0 -> new Both(rowNumber().over(ordered), "row_number()" + over + ")");
                    case 1 -> new Both(rank().over(whole.orderBy(order.get(0))), "rank()" + byOne);
                    case 2 -> new Both(denseRank().over(whole.orderBy(order.get(0))), "dense_rank()" + byOne);
                    case 3 ->
                        new Both(
                                value.col().lag(before).over(ordered),
                                "lag(" + value.sql + ", " + before + ")" + over + ")");
                    case 4 ->
                        new Both(
                                value.col().lead(after).over(ordered),
                                "lead(" + value.sql + ", " + after + ")" + over + ")");
                    case 5 ->
                        new Both(
                                value.col().fillForward().over(ordered),
                                "last_value(" + value.sql + " ignore nulls)" + over + " rows unbounded preceding)");
                    case 6 -> new Both(aggregate.col().over(whole), aggregate.sql + " over (" + by + ")");
                    case 7 ->
                        new Both(
                                aggregate.col().over(ordered.rows(before, after)),
                                aggregate.sql + over + " rows between " + before + " preceding and " + after
                                        + " following)");
                    case 8 ->
                        new Both(
                                value.col().fillBackward().over(ordered),
                                "first_value(" + value.sql + " ignore nulls)" + over
                                        + " rows between current row and unbounded following)");
                    case 9 ->
                        new Both(
                                value.col().count().over(ordered.rows(before, Window.UNBOUNDED)),
                                "count(" + value.sql + ")" + over + " rows between " + before
                                        + " preceding and unbounded following)");
                    default ->
                        new Both(
                                value.col().max().over(ordered.running()),
                                "max(" + value.sql + ")" + over + " rows unbounded preceding)");
                });
    }
}
