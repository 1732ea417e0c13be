package dev.schemas;

import dev.schemas.expr.Col;
import dev.schemas.expr.Condition;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A choice among values, of which the first whose condition is true wins. End it with {@link #otherwise}. */
public final class When {
    private final List<Node> cases;

    When(List<Node> cases) {
        this.cases = cases;
    }

    /** Adds a case, for the rows in which no earlier condition is true. */
    public When when(Condition condition, @Nullable Object then) {
        return new When(Stream.concat(cases.stream(), Stream.of(condition.node(), Node.of(then)))
                .toList());
    }

    /** Gives an expression, a value or null for the rows in which no condition is true. */
    public Col otherwise(@Nullable Object value) {
        return new Col(new Node.Call(
                Op.WHEN,
                Stream.concat(cases.stream(), Stream.of(Node.of(value))).toList()));
    }
}
