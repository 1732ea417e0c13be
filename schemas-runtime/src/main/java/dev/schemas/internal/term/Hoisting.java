package dev.schemas.internal.term;

/**
 * Finds the parts of an expression on list elements that are the same for all elements of a list. If such a part reads a
 * nested value, which may hold the list itself, repeating that for each element would take quadratic room.
 */
final class Hoisting {
    private Hoisting() {}

    /** Returns the body of a {@link Term.Each} with those parts computed once for each list. */
    static Term hoist(Term term, int depth) {
        if (term.children().isEmpty() || term instanceof Term.Outer) {
            return term;
        }
        if (!readsElement(term, depth, Integer.MAX_VALUE)) {
            return readsNested(term) ? new Term.Outer(term) : term;
        }
        if (term instanceof Term.Apply call) {
            return new Term.Apply(
                    call.name(),
                    call.type(),
                    call.nullable(),
                    call.children().stream().map(child -> hoist(child, depth)).toList(),
                    call.fallible(),
                    call.kernel());
        }
        if (term instanceof Term.Member member) {
            return new Term.Member(hoist(member.struct(), depth), member.index());
        }
        return term instanceof Term.Present present ? new Term.Present(hoist(present.value(), depth)) : term;
    }

    /** Tells whether a term reads the element of a list that is walked at a depth from {@code from} up to {@code to}. */
    private static boolean readsElement(Term term, int from, int to) {
        if (term instanceof Term.Element element) {
            return element.depth() >= from && element.depth() < to;
        }
        if (term instanceof Term.Each each) {
            return readsElement(each.list(), from, to) || readsElement(each.body(), from, Math.min(to, each.depth()));
        }
        return term.anyChild(child -> readsElement(child, from, to));
    }

    private static boolean readsNested(Term term) {
        return term.type().isNested() || term.anyChild(Hoisting::readsNested);
    }
}
