package dev.schemas.internal.function;

import dev.schemas.expr.Op;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Functions that pick one of several values for each row. A value is computed only for the rows that take it. */
public final class Choices {
    private Choices() {}

    public static Term required(Term value) {
        if (!value.nullable()) {
            return value;
        }
        return new Term.Apply(Op.REQUIRED.toString(), value.type(), false, List.of(value), true, in -> {
            boolean[] nulls = in.nulls();
            for (int row = 0; nulls != null && row < in.size(); row++) {
                if (nulls[row]) {
                    in.faults().report(row, null, "a value is required but is null");
                }
            }
            return in.get(0);
        });
    }

    /** Returns the same values, typed so that they may be null. */
    public static Term optional(Term value) {
        return new Term.Apply("", value.type(), true, List.of(value), false, in -> in.get(0));
    }

    /** Picks the first value that is not null. */
    public static Term coalesce(List<Term> values) {
        List<Term> unified = Coercion.unify(values);
        Type type = unified.get(0).type();
        return new Term.Apply(
                Op.COALESCE.toString(), type, unified.stream().allMatch(Term::nullable), unified, false, in -> {
                    Picks picks = new Picks(in.size());
                    for (int i = 0; i < in.count() && picks.open.length > 0; i++) {
                        Vector candidate = in.get(i, picks.open);
                        boolean[] nulls = candidate.nulls();
                        int[] present = nulls == null
                                ? Selections.range(0, candidate.size())
                                : Selections.where(nulls, false, candidate.size());
                        picks.take(
                                present,
                                present.length == candidate.size()
                                        ? candidate
                                        : candidate.gather(present, present.length));
                    }
                    return picks.build(type);
                });
    }

    /** Takes pairs of a condition and a value, and perhaps a last value for the rows in which no condition is true. */
    public static Term when(List<Term> arguments) {
        int pairs = arguments.size() / 2;
        List<Term> results = new ArrayList<>();
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < pairs; i++) {
            terms.add(Coercion.condition(arguments.get(2 * i)));
            results.add(arguments.get(2 * i + 1));
        }
        results.add(arguments.size() % 2 == 1 ? arguments.get(2 * pairs) : Literals.of(null));
        List<Term> unified = Coercion.unify(results);
        terms.addAll(unified);
        Type type = unified.get(0).type();
        return new Term.Apply(Op.WHEN.toString(), type, unified.stream().anyMatch(Term::nullable), terms, false, in -> {
            Picks picks = new Picks(in.size());
            for (int i = 0; i <= pairs && picks.open.length > 0; i++) {
                int[] open = picks.open;
                int[] chosen = i < pairs ? in.trueRows(i, open) : Selections.range(0, open.length);
                picks.take(chosen, in.get(pairs + i, Selections.at(open, chosen)));
            }
            return picks.build(type);
        });
    }

    /** Returns a value that is null in the rows for which a condition is not true. */
    public static Term only(Term condition, Term value) {
        if (value.type().isNested() || !(value instanceof Term.Column || value instanceof Term.Constant)) {
            return when(List.of(condition, value));
        }
        List<Term> terms = List.of(Coercion.condition(condition), value, new Term.Constant(value.type(), null));
        return new Term.Apply(Op.WHEN.toString(), value.type(), true, terms, false, in -> {
            boolean[] hidden = new boolean[in.size()];
            Arrays.fill(hidden, true);
            for (int row : in.trueRows(0)) {
                hidden[row] = false;
            }
            return in.get(1).withNulls(Selections.either(hidden, in.get(1).nulls(), in.size()));
        });
    }

    /** The values chosen so far, and the rows that are still open. */
    private static final class Picks {
        private final List<Vector> parts = new ArrayList<>();
        private final int[] indexOf;
        private int[] open;
        private int taken;

        Picks(int size) {
            open = Selections.range(0, size);
            indexOf = new int[size];
            Arrays.fill(indexOf, -1);
        }

        /** Gives values to the open rows at these places among the open rows. */
        void take(int[] places, Vector values) {
            if (places.length == 0) {
                return;
            }
            Vector part = ConstantVector.unrepeated(values);
            int step = part.size() == 1 ? 0 : 1;
            for (int i = 0; i < places.length; i++) {
                indexOf[open[places[i]]] = taken + i * step;
            }
            taken += part.size();
            parts.add(part);
            int[] left = new int[open.length - places.length + 1];
            int count = 0;
            for (int row : open) {
                left[count] = row;
                count += indexOf[row] >>> 31;
            }
            open = Arrays.copyOf(left, count);
        }

        Vector build(Type type) {
            Vector all = VectorBuilder.concat(type, parts);
            if (parts.size() == 1 && taken == indexOf.length) {
                return all;
            }
            return all instanceof BytesVector text
                    ? DictionaryVector.picking(text, indexOf, indexOf.length)
                    : all.gather(indexOf, indexOf.length);
        }
    }
}
