package dev.schemas.internal.plan;

import dev.schemas.internal.term.Term;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What to sort by, and in which direction. */
public record SortKeys(List<Term> terms, List<Boolean> descending) implements Serializable {
    @Override
    public String toString() {
        return IntStream.range(0, terms.size())
                .mapToObj(i -> terms.get(i) + (descending.get(i) ? " descending" : ""))
                .collect(Collectors.joining(", "));
    }
}
