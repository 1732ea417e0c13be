package dev.schemas.internal.term;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.type.RowType;
import java.util.HashMap;
import java.util.Map;

/**
 * What the names in an expression mean: the columns of a row, and the present element of each list that is being walked.
 *
 * @param bound terms that stand for a {@link FieldPath}, or for the {@link Node} of a computed list's element
 * @param depth the number of lists that are being walked
 */
public record Scope(RowType row, Map<Object, Term> bound, int depth) {
    public static Scope of(RowType row) {
        return new Scope(row, Map.of(), 0);
    }

    /** Returns the scope inside a list, in which {@code element} names its present element. */
    public Scope entering(Object element, Term list) {
        return new Scope(row, with(element, new Term.Element(list, depth)).bound, depth + 1);
    }

    /** Returns the scope in which {@code key} stands for a term. */
    public Scope with(Object key, Term term) {
        Map<Object, Term> more = new HashMap<>(bound);
        more.put(key, term);
        return new Scope(row, more, depth);
    }

    /**
     * Returns the term that reads a path.
     *
     * @throws ValidationException if it goes through a list that is not being walked
     */
    public Term read(FieldPath path) {
        Term known = bound.get(path);
        if (known != null) {
            return known;
        }
        if (path.last() == FieldPath.ELEMENT) {
            throw new ValidationException("the path goes through the list " + path.nameIn(row)
                    + ", so it has many values in a row; use any, all or transform on the list, or explode it");
        }
        return path.length() == 1
                ? Term.Column.of(row, path.last())
                : new Term.Member(read(path.parent()), path.last());
    }
}
