package dev.schemas.internal.step;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.expr.Projection;
import dev.schemas.internal.function.Comparisons;
import dev.schemas.internal.function.Logic;
import dev.schemas.internal.function.Resolver;
import dev.schemas.internal.plan.Filter;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Comparison;
import dev.schemas.type.Scalar;
import dev.schemas.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the declared values of a key into columns.
 *
 * @param otherName the column for keys that are not declared; without one such a row is a bad row
 * @param nullName the column for a null key; without one such a row is a bad row
 */
public record Pivots(
        Node key,
        List<Object> values,
        @Nullable String otherName,
        @Nullable String nullName) {
    public Plan aggregate(Plan input, List<? extends Projection> groupKeys, List<? extends Projection> aggregates) {
        if (values.isEmpty() || aggregates.isEmpty()) {
            throw new ValidationException("name at least one value of the key, and one aggregate");
        }
        Term term = Resolver.of(input.rowType()).resolve(key);
        List<Term> tests = values.stream()
                .map(value -> Comparisons.compare(Comparison.EQ, term, Literals.of(value)))
                .toList();
        List<String> names = new ArrayList<>(values.stream()
                .map(value -> value instanceof Enum<?> constant ? constant.name() : value.toString())
                .toList());
        Term declared = Logic.chain(Op.OR, tests);
        List<Term> filters = new ArrayList<>(tests);
        if (otherName != null) {
            names.add(otherName);
            filters.add(Logic.not(declared));
        }
        if (nullName != null) {
            names.add(nullName);
            filters.add(Logic.isNull(term, true));
        }
        Groups groups = new Groups(new Filter("pivot", input, placed(term, declared)), groupKeys);
        List<Output> outputs = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            for (Projection aggregate : aggregates) {
                Output output = groups.output(aggregate, filters.get(i));
                outputs.add(output.renamed(
                        aggregates.size() == 1
                                ? names.get(i)
                                : names.get(i) + "_" + output.field().column()));
            }
        }
        return groups.finish("pivot", outputs);
    }

    /** Returns a condition that is always true, and reports each row that no column would take. */
    private Term placed(Term term, Term declared) {
        boolean takesOthers = otherName != null;
        boolean takesNulls = nullName != null;
        return new Term.Apply("", Scalar.BOOLEAN, false, List.of(term, declared, Literals.of(true)), true, in -> {
            LongVector known = in.get(1).asLongs();
            for (int row = 0; row < in.size(); row++) {
                if (known.isNull(row) ? !takesNulls : known.get(row) == 0 && !takesOthers) {
                    in.faults()
                            .report(
                                    row,
                                    term.toString(),
                                    TextPrinter.show(term.type(), in.get(0), row),
                                    known.isNull(row)
                                            ? "is null, and the pivot has no column for that; name one with nulls(name), or filter such rows"
                                            : "is not a declared key of the pivot; declare it, name a column with others(name), or filter such rows",
                                    null);
                }
            }
            return in.get(2);
        });
    }
}
