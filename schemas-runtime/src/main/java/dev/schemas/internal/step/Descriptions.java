package dev.schemas.internal.step;

import dev.schemas.expr.Col;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Node;
import dev.schemas.expr.Projection;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Profiles a flow in one pass: a row of statistics for each field, with nested records taken apart. */
public final class Descriptions {
    private static final List<String> NAMES =
            List.of("count", "nulls", "distinct", "min", "max", "mean", "standard_deviation");

    private Descriptions() {}

    public static Plan describe(Plan input) {
        List<Output> leaves = Output.identity(input.rowType()).stream()
                .flatMap(output -> Shapes.flattened(output, "."))
                .toList();
        Plan flat = new Project(
                "describe",
                input,
                IntStream.range(0, leaves.size())
                        .mapToObj(i -> leaves.get(i).renamed("field " + i))
                        .toList());
        List<Projection> statistics = new ArrayList<>();
        for (Field field : flat.rowType().fields()) {
            List<Expr> values = statistics(field);
            IntStream.range(0, NAMES.size())
                    .forEach(i -> statistics.add(values.get(i).as(field.column() + " " + NAMES.get(i))));
        }
        Plan totals = new Groups(flat, List.of()).aggregate(statistics);
        List<List<Output>> rows = new ArrayList<>();
        for (int leaf = 0; leaf < leaves.size(); leaf++) {
            Field field = leaves.get(leaf).field();
            List<Output> row = new ArrayList<>(List.of(
                    Output.named("field", Literals.of(field.column())),
                    Output.named("type", Literals.of(field.type().toString()))));
            for (int i = 0; i < NAMES.size(); i++) {
                // Of a sensitive field only counts are taken, and those may be shown.
                int column = leaf * NAMES.size() + i;
                row.add(Output.named(
                        NAMES.get(i),
                        new Term.Column(column, totals.rowType().field(column).without(Trait.Sensitive.class))));
            }
            rows.add(row);
        }
        return Explosions.rows("describe", totals, List.of(), rows);
    }

    private static List<Expr> statistics(Field field) {
        Col value = new Col(new Node.NameRef(field.column()));
        Col nothing = new Col(new Node.Literal(null));
        Type type = field.type();
        boolean shown = !field.has(Trait.Sensitive.class);
        boolean ordered = shown && !type.isNested() && type != Scalar.OFFSET_DATE_TIME && type != Scalar.BINARY;
        boolean numeric = shown && type.isNumeric();
        return List.of(
                value.count(),
                value.countNulls(),
                value.countDistinct(),
                ordered ? value.min().cast(Scalar.TEXT) : nothing,
                ordered ? value.max().cast(Scalar.TEXT) : nothing,
                numeric ? value.toDouble().mean() : nothing.toDouble(),
                numeric ? value.standardDeviation() : nothing.toDouble());
    }
}
