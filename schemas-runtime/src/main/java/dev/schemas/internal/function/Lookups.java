package dev.schemas.internal.function;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Frame;
import dev.schemas.internal.term.Lazy;
import dev.schemas.internal.term.Term;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Comparison;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Functions that look a value up among constants. Values are the same if they would fall in one group. */
final class Lookups {
    private Lookups() {}

    static Term in(List<Term> arguments) {
        for (Term option : arguments.subList(1, arguments.size())) {
            if (!(option instanceof Term.Constant) || option.nullable()) {
                throw new ValidationException("in takes plain values that are not null, but was given " + option
                        + "; use eq, isNull and or, or a semiJoin");
            }
        }
        List<Term> unified = Coercion.unify(arguments);
        Lazy<KeyTable> table = table(unified);
        return Term.total(Op.IN, Scalar.BOOLEAN, unified.subList(0, 1), in -> {
            int[] found = table.get().find(List.of(in.get(0)), in.size());
            long[] out = new long[in.size()];
            Arrays.setAll(out, row -> found[row] < 0 ? 0 : 1);
            return new LongVector(out.length, out, in.nulls());
        });
    }

    static Term between(Term value, Term low, Term high) {
        return Logic.and(
                Comparisons.compare(Comparison.GE, value, low), Comparisons.compare(Comparison.LE, value, high));
    }

    /** Takes a value, keys, as many results and, unless it is strict, what a value without a key gives. */
    static Term translate(Op op, List<Term> arguments) {
        boolean strict = op == Op.TRANSLATE_STRICTLY;
        int count = (arguments.size() - 1) / 2;
        if ((strict && count == 0)
                || arguments.subList(1, 1 + 2 * count).stream().anyMatch(entry -> !(entry instanceof Term.Constant))
                || arguments.subList(1, 1 + count).stream().anyMatch(Term::nullable)) {
            throw new ValidationException(
                    op + " takes a map of plain values" + (strict ? " that is not empty," : "") + " with no null key");
        }
        List<Term> keys = Coercion.unify(arguments.subList(0, 1 + count));
        List<Term> results = Coercion.unify(arguments.subList(1 + count, arguments.size()));
        Lazy<KeyTable> table = table(keys);
        if (table.get().size() < count) {
            throw new ValidationException(
                    op + " was given two keys that are the same " + keys.get(0).type());
        }
        Type from = keys.get(0).type();
        Type type = results.get(0).type();
        Lazy<Vector> translations = new Lazy<>(() -> constants(type, results.subList(0, count)));
        boolean nullable = keys.get(0).nullable() || results.stream().anyMatch(Term::nullable);
        List<Term> children = strict ? List.of(keys.get(0)) : List.of(keys.get(0), results.get(count));
        return new Term.Apply(op.toString(), type, nullable, children, strict, in -> {
            Vector values = in.get(0);
            int[] found = table.get().find(List.of(values), in.size());
            int[] missed = IntStream.range(0, in.size())
                    .filter(row -> found[row] < 0 && !values.isNull(row))
                    .toArray();
            for (int i = 0; i < missed.length; i++) {
                if (strict) {
                    in.faults()
                            .report(
                                    missed[i],
                                    TextPrinter.show(from, values, missed[i]),
                                    "has no translation; add one, or use translate(map, otherwise)");
                } else {
                    found[missed[i]] = count + i;
                }
            }
            Vector all = strict || missed.length == 0
                    ? translations.get()
                    : VectorBuilder.concat(type, List.of(translations.get(), in.get(1, missed)));
            return all instanceof BytesVector entries
                    ? DictionaryVector.picking(entries, found, in.size())
                    : all.gather(found, in.size());
        });
    }

    /** Numbers the constants that follow the first term. */
    private static Lazy<KeyTable> table(List<Term> terms) {
        return new Lazy<>(() -> {
            KeyTable table = new KeyTable();
            table.add(List.of(constants(terms.get(0).type(), terms.subList(1, terms.size()))), terms.size() - 1);
            return table;
        });
    }

    private static Vector constants(Type type, List<Term> terms) {
        Frame oneRow = Frame.of(new Batch(1, List.of(), Origins.rows("the constants", 1)));
        try {
            return VectorBuilder.concat(type, Term.evaluateAll(terms, oneRow, Faults.THROW))
                    .flat();
        } catch (Misfit misfit) {
            throw new ValidationException(misfit.describe());
        }
    }
}
